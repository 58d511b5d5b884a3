import { Button, Stack, Text } from '@mantine/core'
import { IconChecks, IconTag } from '@tabler/icons-react'
import { formatCount, withNote } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink, useRoute } from '../../../app/location'
import { Empty } from '../../../components/Empty'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { Review } from '../../../core/review/Review'
import { LiveEffect } from '../LiveEffect'
import { LockTestSet } from '../LockTestSet'
import { type Overview, TrainingPage } from '../TrainingPage'
import { useWord, WordSelect } from '../WordSelect'
import { NotAnalysed, RankAgain } from '../analysis'
import { DeclareInstanceLabels } from './DeclareInstanceLabels'

const messages = defineMessages({
  en: {
    title: 'Label new texts',
    description: 'A few labels from the target usually gain more than any weighting or cleaning.',
    parts: { useful: 'Most useful first', test: 'Test set' },
    labelled: (labelled: string, size: string) => `${labelled} of ${size} labelled`,
    blind: 'In random order and without hints. These labels score the models and are never learned from.',
    noTarget: 'There are no new texts to label',
    noTargetHelp:
      'Add a file of unlabelled texts from the domain that your model is for. Mekiki then asks for the most useful labels first.',
    add: 'Go to Data',
    empty: 'Nothing here lacks a label',
    emptyHelp: 'These instances came with their labels.',
    evaluate: 'See whether it helped',
  },
  ja: {
    title: '新規のラベル付け',
    description: 'ターゲットに少しラベルを付けるだけで、多くの場合、重み付けや点検より精度が上がります。',
    parts: { useful: '効果の高い順', test: 'テストセット' },
    labelled: (labelled, size) => `${size} 件中 ${labelled} 件済み`,
    blind: '無作為な順に、ヒントなしで示します。このラベルは採点だけに使い、学習には使いません。',
    noTarget: 'ラベルを付けるテキストがありません',
    noTargetHelp:
      'モデルを使いたいドメインの、ラベルのないテキストを追加してください。効果の高い順にラベルを尋ねます。',
    add: 'データ画面へ',
    empty: 'ラベルのない事例はありません',
    emptyHelp: 'これらの事例には、追加したときからラベルが付いています。',
    evaluate: '効果を確かめる',
  },
})

type Part = 'useful' | 'test'

function Queue({ part, overview: { analysis, words, declaration } }: { part: Part; overview: Overview }) {
  const t = useMessages(messages)
  const [word] = useWord(words)
  if (part === 'useful' && !analysis) return <NotAnalysed />
  const evaluate = (
    <Button component="a" href={screenLink('runs')}>
      {t.evaluate}
    </Button>
  )
  return (
    <Stack gap={6}>
      {part === 'useful' ? (
        <LiveEffect kind="label" word={word} />
      ) : (
        <Text size="sm" c="dimmed">
          {t.blind}
        </Text>
      )}
      <Review
        key={`${part === 'useful' ? analysis?.id : part} ${declaration}`}
        queue={['labelling', part, ...(word === undefined ? [] : [word])].join(':')}
        next={evaluate}
        empty={
          <Empty icon={IconChecks} title={t.empty} description={t.emptyHelp}>
            {evaluate}
          </Empty>
        }
      />
    </Stack>
  )
}

function Actions({ overview: { words, analysis, roles } }: { overview: Overview }) {
  const [word, setWord] = useWord(words)
  if (roles.test.size === 0) return <DeclareInstanceLabels />
  return (
    <>
      <DeclareInstanceLabels />
      <WordSelect words={words} value={word} onChange={setWord} orAll />
      {analysis && <RankAgain isBehind={analysis.isBehind} />}
    </>
  )
}

function Parts({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const { target, test } = overview.roles
  const titleOf = (part: Part, { labelled, size }: typeof test) =>
    withNote(t.parts[part], t.labelled(formatCount(labelled), formatCount(size)))
  return (
    <RoutedTabs
      parameter="part"
      titles={{ useful: titleOf('useful', target), test: titleOf('test', test) }}
      panels={{
        useful: <Queue part="useful" overview={overview} />,
        test: <Queue part="test" overview={overview} />,
      }}
    />
  )
}

function Labelling({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const { part } = useRoute().parameters
  const { target, test } = overview.roles
  if (test.size > 0) return <Parts overview={overview} />
  if (target.size > 0 || part === 'test') return <LockTestSet overview={overview} />
  return (
    <Empty icon={IconTag} title={t.noTarget} description={t.noTargetHelp}>
      <Button component="a" href={screenLink('instances')}>
        {t.add}
      </Button>
    </Empty>
  )
}

export default function LabelScreen() {
  const t = useMessages(messages)
  return (
    <TrainingPage
      title={t.title}
      description={t.description}
      actions={(overview) => <Actions overview={overview} />}
    >
      {(overview) => <Labelling overview={overview} />}
    </TrainingPage>
  )
}
