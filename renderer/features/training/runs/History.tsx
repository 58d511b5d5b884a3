import { Badge, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../../app/api'
import { formatDate, formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { terms } from '../terms'
import { type EvaluationRun, runNames } from './names'

const messages = defineMessages({
  en: {
    title: 'Run history',
    when: 'Run',
    settings: 'Settings',
    decisions: 'Decisions',
    scored: 'Scored',
    empty: 'No run yet. Each run is kept here with its settings, seed and results.',
    caution: 'Choosing among many runs by these scores makes the best of them optimistic.',
  },
  ja: {
    title: '実行履歴',
    when: '実行',
    settings: '設定',
    decisions: '判定数',
    scored: '採点数',
    empty: 'まだ実行していません。実行するたびに、設定・シード・結果がここに残ります。',
    caution: 'この正解率を見て多くの実行から選ぶと、最良の値は楽観的になります。',
  },
})

export function History() {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { seed, roles } = useMessages(terms)
  const query = useQuery(trpc.training.models.evaluations.queryOptions())
  const accuracyColumns = (['baseline', 'weighted', 'cleaned', 'taught'] as const).map(
    (id): Column<EvaluationRun> => {
      const value = ({ result }: EvaluationRun) =>
        result.systems.find(({ system }) => system === id)?.accuracy
      return { id, title: names.systems[id], numeric: true, value, render: (run) => formatScore(value(run)) }
    },
  )
  const columns: Column<EvaluationRun>[] = [
    {
      id: 'when',
      title: t.when,
      value: ({ id }) => id,
      render: ({ createdAt, isStale }) => (
        <>
          <div>{formatDate(createdAt)}</div>
          {isStale && <Badge color="yellow">{names.stale}</Badge>}
        </>
      ),
    },
    {
      id: 'settings',
      title: t.settings,
      render: ({ settings }) => (
        <>
          {names.classifiers[settings.classifier]}
          <Text size="xs" c="dimmed">
            {[
              settings.target && `${roles.target} ${settings.target}`,
              names.estimators[settings.estimator],
              names.weightings[settings.weighting],
              `${seed} ${settings.seed}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </Text>
        </>
      ),
    },
    { id: 'decisions', title: t.decisions, numeric: true, value: ({ result }) => result.decisions },
    { id: 'scored', title: t.scored, numeric: true, value: ({ result }) => result.scored },
    ...accuracyColumns,
  ]
  return (
    <Loaded query={query}>
      {(rows) => (
        <>
          <DataTable
            label={t.title}
            columns={columns}
            rows={rows}
            empty={t.empty}
            onOpen={({ id }) => goTo('runs', { run: String(id) })}
          />
          <Text size="xs" c="dimmed" mt="xs">
            {rows.length > 1 && t.caution}
          </Text>
        </>
      )}
    </Loaded>
  )
}
