import { Alert, Button, Group, NativeSelect, Text } from '@mantine/core'
import { IconChartLine } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Ticket } from '../../../../main/hosts/api/types'
import { type Inputs, type Outputs, trpc } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { optionsOf } from '../../../app/records'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Advanced } from '../../../components/Advanced'

type Study = Pick<NonNullable<Outputs['lightVerbs']['studies']['curve']>, 'scoredOn' | 'isStale'>
type Request = Inputs['lightVerbs']['studies']['runCurve']

const messages = defineMessages({
  en: {
    gold: 'Labels to score on',
    version: 'Gold version',
    current: 'Current labels',
    sources: { '': 'Test samples, if judged', test: 'Test samples only', all: 'All answers' },
    run: 'Compute',
    again: 'Compute again',
    emptyTitle: 'Not computed yet',
    emptyText:
      'Judge a test sample for a fair figure. Without one, your other answers are used by cross-validation.',
    stale: 'Answers, the corpus or the rules have changed since this was computed.',
  },
  ja: {
    gold: '評価に使うラベル',
    version: '正解データの版',
    current: '現在のラベル',
    sources: { '': 'テストサンプルを優先', test: 'テストサンプルのみ', all: 'すべての回答' },
    run: '計算する',
    again: '再計算',
    emptyTitle: 'まだ計算していません',
    emptyText:
      '公平な値を得るには、テストサンプルを判定してください。なければ、ほかの回答を交差検証で使います。',
    stale: 'この計算のあとに、回答、コーパス、規則のいずれかが変わりました。',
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
  const localize = useLocalize()
  const [gold, setGold] = useState<Request['gold']>()
  const [frozen, setFrozen] = useState('')
  const versions = useQuery(trpc.lightVerbs.studies.frozenGolds.queryOptions()).data ?? []
  const job = useJob(start)
  const settings = (
    <Advanced>
      <Group>
        {versions.length > 0 && (
          <NativeSelect
            size="xs"
            label={t.version}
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
          label={t.gold}
          value={gold ?? ''}
          data={optionsOf(t.sources)}
          onChange={({ target }) => setGold((target.value || undefined) as Request['gold'])}
        />
      </Group>
    </Advanced>
  )
  const actions = (
    <Button
      size="xs"
      loading={job.isPending}
      onClick={() => job.mutate({ gold, frozen: frozen || undefined })}
    >
      {query.data ? t.again : t.run}
    </Button>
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
                {localize(result.scoredOn)}
              </Text>
            </>
          ) : (
            <Empty icon={IconChartLine} title={t.emptyTitle} description={t.emptyText} />
          )
        }
      </Loaded>
      {settings}
    </Panel>
  )
}
