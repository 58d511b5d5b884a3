// How results and tests print on the command line.
import type { Printer } from '../../../core/operation'
import { meaningsOf } from '../../../engine/metrics/meanings'
import type { Interval } from '../../../engine/metrics/resampling'
import type { correctionsBySystem } from './listing'
import type { Results, Test } from './results'

const flat = <Name extends string>(
  name: Name,
  { value, interval }: { value: number | null; interval: Interval | null },
) =>
  ({ [name]: value, low: interval?.low ?? null, high: interval?.high ?? null }) as Record<
    Name | 'low' | 'high',
    number | null
  >

export const testRow = (test: Test) => ({
  first: test.first,
  second: test.second,
  ...flat('difference', test),
  p: test.p,
  correctedP: test.correctedP,
  adjusted: test.adjusted && { ...flat('difference', test.adjusted), p: test.adjusted.p },
  uneven: test.isUneven,
  sharedSources: test.sharedSources,
  higher: test.higher,
  moreSources: test.moreSources,
  advice: test.advice.en,
})

export async function printTests(tests: Test[], out: Printer): Promise<void> {
  await out.table({
    name: 'differences',
    title: 'Differences',
    note: 'The first system less the second, with 95% intervals.',
    columns: ['first', 'second', 'difference', 'adjusted', 'p', 'corrected p'],
    rows: tests.map(({ first, second, value, interval, adjusted, p, correctedP }) => [
      first,
      second,
      { value, interval },
      adjusted?.value ?? null,
      p,
      correctedP,
    ]),
  })
  const advised = tests.filter(({ isHeadline }) => isHeadline || tests.length === 1)
  await out.lines(['', ...advised.map(({ advice }) => advice.en)])
  out.explain(meaningsOf(['interval', 'p', 'correctedP']))
}

export type WithCorrections = Results & { corrections?: ReturnType<typeof correctionsBySystem>[] }

function systemRows({ systems, unjudged, measure, choices, meetings, corrections }: WithCorrections) {
  const judged = systems.map(
    ({ system, items, mean, sources, adjusted, strength, group, distribution }, at) => ({
      system,
      items,
      ...flat('mean', mean),
      sources,
      ...(measure.choice !== null && { choice: measure.choice }),
      adjusted: flat('mean', adjusted),
      distribution: Object.fromEntries(distribution.map(({ answer, value }) => [answer, value])),
      ...(choices.length > 0 && {
        shares: distribution.flatMap((each) =>
          choices.includes(each.answer) ? { choice: each.answer, ...flat('mean', each) } : [],
        ),
      }),
      ...(strength && {
        bradleyTerry: {
          group,
          rank:
            1 +
            systems.filter((other) => other.group === group && other.strength!.value > strength.value + 1e-6)
              .length,
          ...flat('strength', strength),
        },
        against: Object.fromEntries(
          meetings.flatMap((each) => (each.system === system ? [[each.opponent, each.winRate]] : [])),
        ),
      }),
      ...(corrections && { corrections: corrections[at] }),
    }),
  )
  return {
    judged,
    unjudged: unjudged.map((system) => ({ system, items: 0, mean: null, low: null, high: null })),
  }
}

export async function printResults(results: WithCorrections, out: Printer): Promise<void> {
  const { judged, unjudged } = systemRows(results)
  const { question, measure, categories, comparisons } = results
  if (judged.length === 0) out.note(`no pair has an answer to ${question.title.en} yet`)
  if (out.json || judged.length === 0) return out.rows([...judged, ...unjudged])
  const isRanked = question.type === 'preference'
  await out.lines([
    `${question.title.en}: ${measure.title.en}, with 95% intervals; adjusted is for ${isRanked ? 'the opponents met' : "the raters' strictness"}`,
  ])
  await out.rows([
    ...judged.map(({ system, items, mean, low, high, adjusted }) => ({
      system,
      items,
      mean,
      low,
      high,
      adjusted: adjusted.mean,
    })),
    ...unjudged,
  ])
  const tables = {
    'Bradley-Terry ranking': judged.flatMap(({ system, bradleyTerry }) =>
      bradleyTerry ? { system, ...bradleyTerry } : [],
    ),
    'Share of each answer': judged.flatMap(
      ({ system, shares, distribution }): object | object[] =>
        // Between brackets, since a column named by a bare number would come before the system.
        shares?.map((share) => ({ system, ...share })) ?? {
          system,
          ...Object.fromEntries(categories.map(({ name }) => [`[${name}]`, distribution[name]])),
        },
    ),
    Corrections: judged.flatMap(({ system, corrections = [] }) =>
      corrections.flatMap(({ id, candidate, corrections: texts }) =>
        texts.map((correction) => ({ system, id, candidate, correction })),
      ),
    ),
  }
  for (const [title, rows] of Object.entries(tables).filter(([, { length }]) => length > 0)) {
    await out.lines(['', title])
    await out.rows(rows)
  }
  if (comparisons.length === 0) return
  await out.lines(['', 'Differences'])
  await printTests(comparisons, out)
}
