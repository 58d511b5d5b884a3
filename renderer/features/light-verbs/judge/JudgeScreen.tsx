import { Button, Select } from '@mantine/core'
import { IconFileText } from '@tabler/icons-react'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink, useParameter } from '../../../app/location'
import { useSamples } from '../../../app/summary'
import { Empty } from '../../../components/Empty'
import { Page } from '../../../components/Page'
import { Review } from '../../../core/review/Review'
import { sampleTitle } from '../sample-title'
import { DrawSample, DrawTestSample } from './DrawSample'

const messages = defineMessages({
  en: {
    title: 'Judge paraphrases',
    queue: 'Queue',
    learn: 'Most instructive first',
    about: {
      learn:
        'First come the items that the engine would learn most from. It learns from each answer at once.',
      training: 'The most frequent candidates of each pattern. The engine learns from each answer at once.',
      test: 'A random sample for scoring the engine. Its hints are hidden, and it never learns these answers.',
    } as Record<string, string>,
    empty: 'Nothing to judge yet',
    emptyHelp: 'Add Japanese text, and its light-verb constructions come here with proposed paraphrases.',
    addText: 'Add text',
    evaluate: 'See the results',
  },
  ja: {
    title: '言い換えの判定',
    queue: 'キュー',
    learn: '学習効果の高い順',
    about: {
      learn: '学習に役立つ項目から出題し、回答をすぐに反映します。',
      training: 'パターンごとの高頻度の候補です。回答はすぐにエンジンに反映されます。',
      test: '評価用の無作為サンプルです。ヒントは出さず、学習にも使いません。',
    },
    empty: '判定する項目がまだありません',
    emptyHelp: '日本語のテキストを追加すると、機能動詞構文とその言い換え案がここに並びます。',
    addText: 'テキストを追加',
    evaluate: '結果を見る',
  },
})

export default function JudgeScreen() {
  const t = useMessages(messages)
  const samples = useSamples('paraphrase')
  const [queue, setQueue] = useParameter('queue', 'learn')
  const sample = samples.find((each) => each.queue === queue)
  const queues = [
    { value: 'learn', label: t.learn },
    ...samples.map((each) => ({ value: each.queue, label: sampleTitle(each) })),
  ]
  return (
    <Page
      title={t.title}
      description={t.about[sample?.purpose ?? 'learn']}
      actions={
        <>
          {samples.length > 0 && (
            <Select aria-label={t.queue} w={200} data={queues} value={queue} onChange={setQueue} />
          )}
          {!samples.some(({ purpose }) => purpose === 'test') && (
            <DrawTestSample variant="default" onDrawn={setQueue} />
          )}
          <DrawSample onDrawn={setQueue} />
        </>
      }
    >
      <Review
        queue={queue}
        empty={
          <Empty icon={IconFileText} title={t.empty} description={t.emptyHelp}>
            <Button component="a" href={screenLink('corpus')}>
              {t.addText}
            </Button>
          </Empty>
        }
        next={
          <Button component="a" href={screenLink('evaluate', sample && { sample: sample.id })}>
            {t.evaluate}
          </Button>
        }
      />
    </Page>
  )
}
