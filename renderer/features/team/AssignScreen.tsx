import { Button } from '@mantine/core'
import { IconUsers } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../app/api'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { useSummary } from '../../app/summary'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { DrawSample } from '../light-verbs/judge/DrawSample'
import { AssignForm } from './AssignForm'
import { Guidelines } from './Guidelines'
import { Owed } from './Owed'

const messages = defineMessages({
  en: {
    title: 'Assign',
    description: 'Give each annotator a small file of their own. No network is needed.',
    tabs: { files: 'Hand out items', rounds: 'Handed out', guidelines: 'Guidelines' },
    empty: 'Nothing to hand out yet',
    emptyHelp: 'Add pairs, add text to get paraphrases, or add and analyse training instances.',
    addPairs: 'Add pairs',
    addText: 'Add text',
    addInstances: 'Add instances',
  },
  ja: {
    title: '割り当て',
    description: '判定者ごとに担当ファイルを作ります。ネットワークは要りません。',
    tabs: { files: '項目を配る', rounds: '配った項目', guidelines: 'ガイドライン' },
    empty: '配る項目がまだありません',
    emptyHelp: 'ペアを追加するか、テキストを追加して言い換えを得るか、訓練事例を追加して分析してください。',
    addPairs: 'ペアを追加',
    addText: 'テキストを追加',
    addInstances: '事例を追加',
  },
})

export default function AssignScreen() {
  const t = useMessages(messages)
  const sources = useQuery(trpc.team.assignments.sources.queryOptions())
  const progress = useQuery(trpc.team.assignments.progress.queryOptions())
  const [chosen, choose] = useParameter('source', '')
  const hasText = useSummary()?.workflows.some(({ name, isInUse }) => name === 'light-verbs' && isInUse)
  const empty = (
    <Empty icon={IconUsers} title={t.empty} description={t.emptyHelp}>
      <Button component="a" href={screenLink('pairs')}>
        {t.addPairs}
      </Button>
      <Button component="a" variant="default" href={screenLink('corpus')}>
        {t.addText}
      </Button>
      <Button component="a" variant="default" href={screenLink('instances')}>
        {t.addInstances}
      </Button>
    </Empty>
  )
  const files = (
    <Loaded query={sources}>
      {(found) => <AssignForm sources={found} chosen={chosen} onChoose={choose} empty={empty} />}
    </Loaded>
  )
  const rounds = (
    <Loaded query={progress}>{(rows) => <Owed label={t.tabs.rounds} assignments={rows} canChange />}</Loaded>
  )
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={hasText && <DrawSample onDrawn={(queue) => choose(queue.replace('list:', ''))} />}
    >
      <RoutedTabs titles={t.tabs} panels={{ files, rounds, guidelines: <Guidelines /> }} />
    </Page>
  )
}
