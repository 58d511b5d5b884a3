import { Alert, Button, Text } from '@mantine/core'
import { IconTopologyStar3 } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount, formatDate } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink, useParameter } from '../../../app/location'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page } from '../../../components/Page'
import { LearnButton } from './LearnButton'
import { Neighbours } from './Neighbours'
import { VerbSearch } from './VerbSearch'

type Fit = NonNullable<Outputs['lightVerbs']['similarity']['status']['fit']>

const messages = defineMessages({
  en: {
    title: 'Similar verbs',
    description:
      'Verbs that take the same nouns in your corpus. The rules of the paper on the synonymy of light-verb constructions use this to judge a new noun by a similar one.',
    noCorpus: 'There is no corpus yet',
    addText: 'Similarity is learned from your own text, so add some first.',
    toCorpus: 'Go to Corpus',
    notLearned: 'Nothing has been learned yet',
    howLong: 'Learning takes some seconds for each million sentences. You can go on working meanwhile.',
    learn: 'Learn from the corpus',
    again: 'Learn again',
    stale: 'The corpus has changed since this was learned. Learn again to take the change in.',
    summary: ({ result, createdAt }: Fit) =>
      `Learned ${formatDate(createdAt)} from ${formatCount(result.dependencies)} pairs of a noun and a verb: ` +
      `${formatCount(result.verbs)} verbs in ${formatCount(result.classes)} groups.`,
  },
  ja: {
    title: '似た動詞',
    description:
      'コーパスで同じ名詞を取る動詞を探します。機能動詞構文の同義性判定の論文の規則は、未知の名詞を似た名詞から判定するのに使います。',
    noCorpus: 'コーパスがまだありません',
    addText: '類似度はお手元のテキストから学習します。まずテキストを追加してください。',
    toCorpus: 'コーパスへ',
    notLearned: 'まだ学習していません',
    howLong: '学習は 100 万文あたり数秒から十数秒かかります。その間も作業を続けられます。',
    learn: 'コーパスから学習',
    again: '学習し直す',
    stale: '学習の後でコーパスが変わりました。反映するには学習し直してください。',
    summary: ({ result, createdAt }) =>
      `${formatDate(createdAt)} に名詞と動詞の組 ${formatCount(result.dependencies)} 件から学習（` +
      `動詞 ${formatCount(result.verbs)} 語、グループ ${formatCount(result.classes)} 個）`,
  },
})

function NothingLearned({ hasCorpus }: { hasCorpus: boolean }) {
  const t = useMessages(messages)
  return hasCorpus ? (
    <Empty icon={IconTopologyStar3} title={t.notLearned} description={t.howLong}>
      <LearnButton label={t.learn} variant="filled" />
    </Empty>
  ) : (
    <Empty icon={IconTopologyStar3} title={t.noCorpus} description={t.addText}>
      <Button component="a" href={screenLink('corpus')}>
        {t.toCorpus}
      </Button>
    </Empty>
  )
}

function Explorer({ fit }: { fit: Fit }) {
  const t = useMessages(messages)
  const [verb, setVerb] = useParameter('verb', '')
  return (
    <>
      {fit.isStale && <Alert color="yellow">{t.stale}</Alert>}
      <VerbSearch verb={verb} onChoose={setVerb} />
      {verb !== '' && <Neighbours phrase={verb} onChoose={setVerb} />}
      <Text size="xs" c="dimmed">
        {t.summary(fit)}
      </Text>
      <LearnButton label={t.again} variant="default" />
    </>
  )
}

export default function SimilarityScreen() {
  const t = useMessages(messages)
  const status = useQuery(trpc.lightVerbs.similarity.status.queryOptions())

  return (
    <Page title={t.title} description={t.description}>
      <Loaded query={status}>
        {({ fit, hasCorpus }) => (fit ? <Explorer fit={fit} /> : <NothingLearned hasCorpus={hasCorpus} />)}
      </Loaded>
    </Page>
  )
}
