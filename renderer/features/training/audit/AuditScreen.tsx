import { Button, SimpleGrid, Stack, Title } from '@mantine/core'
import { IconArrowLeft, IconChecks, IconClipboardCheck, IconRefresh } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { goTo, screenLink, useRoute } from '../../../app/location'
import { keysOf } from '../../../app/records'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { Stat } from '../../../components/Stat'
import { Review } from '../../../core/review/Review'
import { type Overview, TrainingPage } from '../TrainingPage'
import { Selection } from '../review/InstanceTable'
import { useOneJob } from '../use-one-job'
import { Misleading } from './Misleading'
import { useSpotTitles, WeakSpots } from './WeakSpots'
import { type Audit, type AuditSummary, type CheckName, checkTitles } from './checks'

const messages = defineMessages({
  en: {
    title: 'Audit',
    description: 'What may be wrong with your data. Each number opens its instances.',
    notYet: 'These instances have not been audited yet',
    running: 'Auditing the instances',
    help: 'The audit looks for wrong labels, copies, garbled texts, outliers and rare classes, and for where a model fails.',
    run: 'Run the audit',
    again: 'Audit again',
    sections: { labels: 'Labels', copies: 'Copies', texts: 'Texts' },
    decided: (count: number) => `${counted(count, 'instance')} decided.`,
    back: 'Back to the audit',
    tabs: { table: 'List', queue: 'One at a time' },
    none: 'No source instance is here',
    noneHelp: 'Only source instances are decided on. The list shows the others.',
  },
  ja: {
    title: '監査',
    description: 'データの問題点をまとめます。数を押すと事例が開き、そこで判定できます。',
    notYet: 'まだ監査していません',
    running: '事例を監査しています',
    help: 'ラベルの誤り、重複、文字化け、外れ値、少数クラスと、モデルが苦手な箇所を調べます。',
    run: '監査する',
    again: '監査し直す',
    sections: { labels: 'ラベル', copies: '重複', texts: 'テキスト' },
    decided: (count) => `${formatCount(count)} 件は判定済みです。`,
    back: '監査に戻る',
    tabs: { table: '一覧', queue: '1 件ずつ' },
    none: 'ソースの事例はありません',
    noneHelp: '判定できるのはソースの事例です。ほかの事例は一覧で見られます。',
  },
})

const SECTIONS = {
  labels: ['suspects', 'disagreeing', 'missed', 'rare'],
  copies: ['copy', 'near-copy', 'leak', 'shared'],
  texts: ['outlier', 'empty', 'mojibake', 'lost-characters', 'markup'],
} satisfies Record<string, CheckName[]>

const useAudit = () => useOneJob(trpc.training.audit.run, api.training.audit.run.mutate)

function NotAudited() {
  const t = useMessages(messages)
  const { start, isRunning } = useAudit()
  return (
    <Empty icon={IconClipboardCheck} title={isRunning ? t.running : t.notYet} description={t.help}>
      <Button loading={isRunning} onClick={() => start({})}>
        {t.run}
      </Button>
    </Empty>
  )
}

function AuditAgain({ isBehind }: { isBehind: boolean }) {
  const t = useMessages(messages)
  const { start, isRunning } = useAudit()
  return (
    <Button
      variant="default"
      leftSection={<IconRefresh size={16} />}
      disabled={!isBehind}
      loading={isRunning}
      onClick={() => start({})}
    >
      {t.again}
    </Button>
  )
}

function Checks({ audit, meanings }: { audit: Audit; meanings: AuditSummary['meanings'] }) {
  const t = useMessages(messages)
  const titles = useMessages(checkTitles)
  const localize = useLocalize()
  const tallies = { ...audit.checks, suspects: audit.suspects }
  return keysOf(SECTIONS).map((section) => (
    <Stack key={section} gap={6}>
      <Title order={2} size="h5">
        {t.sections[section]}
      </Title>
      <SimpleGrid cols={SECTIONS[section].length} spacing="xs">
        {SECTIONS[section].map((check) => {
          const { count, decided } = tallies[check]
          return (
            <Stat
              key={check}
              label={titles[check]}
              value={formatCount(count)}
              note={`${localize(meanings[check])} ${decided > 0 ? t.decided(decided) : ''}`}
              onOpen={count > 0 ? () => goTo('audit', { rows: check }) : undefined}
            />
          )
        })}
      </SimpleGrid>
    </Stack>
  ))
}

function Rows({ figure, run, overview }: { figure: string; run: number; overview: Overview }) {
  const t = useMessages(messages)
  const isSuspects = figure === 'suspects'
  const queue = (
    <Review
      key={run}
      queue={isSuspects ? 'suspects:mislabelled' : `audit:${figure}`}
      empty={<Empty icon={IconChecks} title={t.none} description={t.noneHelp} />}
      next={
        <Button component="a" href={screenLink('audit')}>
          {t.back}
        </Button>
      }
    />
  )
  const table = (
    <Selection filter={isSuspects ? { reason: 'mislabelled' } : { audit: figure }} overview={overview} />
  )
  return <RoutedTabs titles={t.tabs} panels={{ table, queue }} />
}

/** The figure whose instances the route asks for, if the latest audit or search has it. */
function useOpened(summary: AuditSummary | undefined) {
  const { rows: figure = '' } = useRoute().parameters
  const titles = useMessages(checkTitles)
  const localize = useLocalize()
  const headings = new Map<string, { title: string; help?: string }>([
    ...keysOf(titles).map(
      (name) => [name, { title: titles[name], help: summary && localize(summary.meanings[name]) }] as const,
    ),
    ...useSpotTitles(summary?.audit ?? null),
  ])
  const [heading, run] = [headings.get(figure), summary?.[figure === 'misleading' ? figure : 'audit']?.id]
  return heading && run !== undefined ? { ...heading, figure, run } : undefined
}

export default function AuditScreen() {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.audit.summary.queryOptions())
  const opened = useOpened(query.data)
  const back = (
    <Button
      component="a"
      href={screenLink('audit')}
      variant="default"
      leftSection={<IconArrowLeft size={16} />}
    >
      {t.back}
    </Button>
  )
  return (
    <TrainingPage
      title={opened?.title ?? t.title}
      description={opened?.help ?? t.description}
      actions={() =>
        opened ? back : query.data?.audit && <AuditAgain isBehind={query.data.audit.isBehind} />
      }
    >
      {(overview) =>
        opened ? (
          <Rows key={opened.figure} figure={opened.figure} run={opened.run} overview={overview} />
        ) : (
          <Loaded query={query}>
            {(summary) => (
              <Stack>
                {summary.audit ? (
                  <Checks audit={summary.audit} meanings={summary.meanings} />
                ) : (
                  <NotAudited />
                )}
                <Misleading summary={summary} />
                {summary.audit && <WeakSpots audit={summary.audit} />}
              </Stack>
            )}
          </Loaded>
        )
      }
    </TrainingPage>
  )
}
