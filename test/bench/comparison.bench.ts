import { seededRandom } from '../../main/engine/random'
import { mekikiJson } from '../support/cli'
import { type Design, preferenceStudies, ratingStudies, simulateRatings } from '../support/rating-studies'
import { toJsonLines } from '../support/scratch'
import { type Bench, timeMekiki } from './measure'

const DESIGNS: Record<string, Omit<Design, 'sources'>> = {
  'five points, 3 of 6 raters drawn for each pair': {},
  'five points, 3 of 6 raters drawn for each source': { drawn: 'per source' },
  'five points, 1 of 2 raters': { raters: 2, perPair: 1 },
  'five points, 30% of the sources shared': { shared: 0.3 },
  'five points, no source shared': { shared: 0 },
  'yes or no, shares near 0.5, 1 of 6 raters': { cuts: [0], perPair: 1 },
  'yes or no, shares near 0.9': { cuts: [-1.5] },
  'yes or no, shares near 0.05': { cuts: [2.2] },
  'five points, one system mostly with lenient raters': { drawn: 'uneven', perPair: 2 },
}

const percents = (shares: Record<string, number>) =>
  Object.entries(shares)
    .map(([name, share]) => `${name} ${(100 * share).toFixed(1)}%`)
    .join(', ')

function timeCommands({ scratch, report }: Bench, sources: number) {
  const pairs = simulateRatings({ sources }, seededRandom(0)).map(({ source, system, ratings }) => ({
    id: `${source}-${system}`,
    system: 'ABC'[system],
    source: `source ${source}`,
    candidate: `candidate ${system}`,
    ratings: ratings.map(({ rater, value }) => ({
      annotator: `R${rater}`,
      question: 'q',
      answer: value + 1,
    })),
  }))
  const project = scratch.path(`${sources}.mekiki`)
  mekikiJson(['pairs', 'add', project, scratch.write('rated.jsonl', toJsonLines(pairs))])
  const commands = {
    results: [],
    compare: ['A', 'C'],
    list: ['--worst', '--limit', '100'],
    export: [scratch.path(`${sources}.csv`)],
  }
  for (const [name, rest] of Object.entries(commands))
    report({
      work: `pairs ${name}, ${(9 * sources).toLocaleString('en')} ratings`,
      mekiki: timeMekiki(['pairs', name, project, ...rest, '--json']),
    })
}

export default (bench: Bench) => {
  const studies = 2000
  for (const sources of [20, 50, 200]) {
    for (const [name, design] of Object.entries(DESIGNS))
      bench.report({
        work: `${studies} studies of ${sources} sources: ${name}`,
        note: percents(ratingStudies({ sources, ...design }, studies)),
      })
    for (const skipped of [0, 0.8])
      bench.report({
        work: `${studies} studies of ${sources} sources: preferences, ${skipped} of one match skipped`,
        note: percents(preferenceStudies({ sources, skipped }, studies)),
      })
  }
  for (const sources of [200, bench.full ? 111_112 : 11_112]) timeCommands(bench, sources)
}
