import { Select, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { trpc } from '../../app/api'
import { formatCount, formatInterval, formatScore } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { useMeanings } from '../../app/meanings'
import { MEASURE_NAMES } from '../../app/measures'
import { Loaded } from '../../components/Loaded'
import { Panel } from '../../components/Page'
import { SaveTable } from '../../components/SaveTable'
import { Stat } from '../../components/Stat'

const messages = defineMessages({
  en: {
    title: 'Paired test',
    description: 'Each figure is the second system’s less the first’s.',
    first: 'First',
    second: 'Second',
    measure: 'Measure',
    ahead: (name: string) => `${name} is ahead`,
    level: 'No detectable difference',
    units: (count: string) => `${count} candidates, sources or words`,
  },
  ja: {
    title: '対応のある検定',
    description: '「システム 2 − システム 1」の差です。',
    first: 'システム 1',
    second: 'システム 2',
    measure: '指標',
    ahead: (name) => `${name} が上回っています`,
    level: '有意な差はありません',
    units: (count) => `候補・原文・語 ${count} 件`,
  },
})

const SIGNIFICANT = 0.05

export function PairedComparison({ gold, systems }: { gold: string; systems: string[] }) {
  const t = useMessages(messages)
  const measures = useMessages(MEASURE_NAMES)
  const meaningOf = useMeanings()
  const [pair, setPair] = useState({ first: systems[0]!, second: systems.at(-1)! })
  const tests = useQuery(trpc.team.systems.compare.queryOptions({ gold, ...pair }))
  const table = () => ({
    columns: [t.first, t.second, t.measure, 'Δ', 'p'],
    rows: tests.data!.map(({ first, second, measure, difference, interval, p }) => [
      first,
      second,
      measures[measure],
      { value: difference, interval },
      p,
    ]),
  })
  return (
    <Panel
      title={t.title}
      description={`${t.description} ${meaningOf('p')}`}
      actions={tests.data && <SaveTable title={t.title} table={table} />}
    >
      <SimpleGrid cols={2} spacing="sm">
        {(['first', 'second'] as const).map((side) => (
          <Select
            key={side}
            label={t[side]}
            data={systems}
            value={pair[side]}
            onChange={(name) => setPair({ ...pair, [side]: name })}
          />
        ))}
        <Loaded query={tests}>
          {(rows) =>
            rows.map(({ measure, first, second, difference, interval, p, units }) => (
              <Stat
                key={measure}
                label={`Δ ${measures[measure]}`}
                value={(difference > 0 ? '+' : '') + formatScore(difference)}
                note={
                  <>
                    <b>{p < SIGNIFICANT ? t.ahead(difference > 0 ? second : first) : t.level}</b>
                    <br />
                    {formatInterval(interval, 2)}, p = {formatScore(p)}, {t.units(formatCount(units))}
                  </>
                }
              />
            ))
          }
        </Loaded>
      </SimpleGrid>
    </Panel>
  )
}
