import { Alert, Button, NativeSelect, Text } from '@mantine/core'
import { IconChartLine } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Ticket } from '../../../../main/hosts/api/types'
import { type Inputs, type Outputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { optionsOf } from '../../../app/records'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'

type Study = Pick<NonNullable<Outputs['lightVerbs']['studies']['curve']>, 'gold' | 'isStale'>
type Request = Inputs['lightVerbs']['studies']['runCurve']

const messages = defineMessages({
  en: {
    gold: 'Gold',
    version: 'Version',
    current: 'Current labels',
    sources: { '': 'Test samples, if judged', test: 'Test samples only', all: 'All judgments' },
    run: 'Compute',
    again: 'Compute again',
    emptyTitle: 'Not computed yet',
    emptyText:
      'Judge a test sample for a fair figure. Without one, your other judgments are used by cross-validation.',
    stale: 'Judgments, the corpus or the lexicon have changed since this was computed.',
    summary: ({ items, positives, candidates, available }: Study['gold']) =>
      `${counted(items, 'item')} (${formatCount(positives)} synonymous) of ${counted(candidates, 'candidate')}${items < available ? `, sampled from ${formatCount(available)}` : ''}.`,
    from: {
      test: 'They come from the test samples, which are never learned from.',
      all: 'They are cross-validated by candidate, and need not be a random sample of the corpus.',
    },
  },
  ja: {
    gold: '正解データ',
    version: '版',
    current: '現在のラベル',
    sources: { '': 'テストサンプルを優先', test: 'テストサンプルのみ', all: 'すべての判定' },
    run: '計算する',
    again: '再計算',
    emptyTitle: 'まだ計算していません',
    emptyText:
      '公平な値を得るには、テストサンプルを判定してください。なければ、ほかの判定を交差検証で使います。',
    stale: 'この計算のあとに、判定、コーパス、辞書のいずれかが変わりました。',
    summary: ({ items, positives, candidates, available }) =>
      `${formatCount(candidates)} 候補の ${formatCount(items)} 項目（同義 ${formatCount(positives)}）${items < available ? `。全 ${formatCount(available)} 項目から抽出` : ''}。`,
    from: {
      test: '学習に使わないテストサンプルの判定です。',
      all: '候補単位の交差検証です。コーパスの無作為サンプルとは限りません。',
    },
  },
})

interface Props<Result> {
  title: string
  description: string
  query: Parameters<typeof Loaded<Result | null>>[0]['query']
  start: (request: Request) => Promise<Ticket<unknown>>
  children: (result: Result) => ReactNode
}

/** The frame of a result that a job computes on the project's gold. */
export function StudyPanel<Result extends Study>({
  title,
  description,
  query,
  start,
  children,
}: Props<Result>) {
  const t = useMessages(messages)
  const [gold, setGold] = useState<Request['gold']>()
  const [frozen, setFrozen] = useState('')
  const versions = useQuery(trpc.lightVerbs.studies.frozenGolds.queryOptions()).data ?? []
  const job = useJob(start)
  const actions = (
    <>
      {versions.length > 0 && (
        <NativeSelect
          size="xs"
          aria-label={`${t.version}: ${title}`}
          value={frozen}
          data={[
            { value: '', label: t.current },
            ...versions.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={({ target }) => setFrozen(target.value)}
        />
      )}
      <NativeSelect
        size="xs"
        aria-label={`${t.gold}: ${title}`}
        value={gold ?? ''}
        data={optionsOf(t.sources)}
        onChange={({ target }) => setGold((target.value || undefined) as Request['gold'])}
      />
      <Button
        size="xs"
        loading={job.isPending}
        onClick={() => job.mutate({ gold, frozen: frozen || undefined })}
      >
        {query.data ? t.again : t.run}
      </Button>
    </>
  )
  return (
    <Panel title={title} description={description} actions={actions}>
      <Loaded query={query}>
        {(result) =>
          result ? (
            <>
              {result.isStale && (
                <Alert color="yellow" py={6} role="status">
                  {t.stale}
                </Alert>
              )}
              {children(result)}
              <Text size="xs" c="dimmed">
                {result.gold.version ?? t.current}: {t.summary(result.gold)} {t.from[result.gold.source]}
              </Text>
            </>
          ) : (
            <Empty icon={IconChartLine} title={t.emptyTitle} description={t.emptyText} />
          )
        }
      </Loaded>
    </Panel>
  )
}
