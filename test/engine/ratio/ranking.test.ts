import { expect, test } from 'vitest'
import { range, sum } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import { ESTIMATORS } from '../../../main/engine/ratio/estimator'
import { rankingExplainer } from '../../../main/engine/ratio/explain'
import { classCautions } from '../../../main/engine/ratio/labels'
import { filterPlaces, rankOrder, suspectsOf } from '../../../main/engine/ratio/ranked-rows'
import { rankOwnRows, rankWithModel, trainOnAll } from '../../../main/engine/ratio/ranking'
import { tableOf, trainingOf } from './tables'

const FOLDS = { kind: 'cross-validation', folds: 5 }

function mixedRows() {
  const random = seededRandom(1)
  return range(400).map((row) => {
    const [a, b, x] = [random() < 0.5, random() < 0.5, random()]
    const word = row === 7 ? 'once' : `w${row % 5}`
    return { a, b, word, x: row % 9 === 0 ? '' : x, y: row === 3 ? '' : a !== b || x > 0.9 }
  })
}

test.each(ESTIMATORS)("every row's contributions add up to its score under %s", (estimator) => {
  const ranking = rankOwnRows(trainingOf(mixedRows(), { estimator }), FOLDS, 0)
  const explain = rankingExplainer(ranking)
  ranking.scores.forEach((score, row) => {
    expect(sum(explain(row).map(({ contribution }) => contribution))).toBeCloseTo(score, 10)
  })
  expect(explain(7).find(({ columns }) => String(columns) === 'word').state).toBe('unseen')
  expect(ranking.unseen).toMatchObject([{ column: 'word' }])
})

test('labels that are pure chance get no credit from cross-validation', () => {
  const random = seededRandom(2)
  const rows = range(600).map(() => ({
    ...Object.fromEntries(
      range(20).map((k) => [`a${k}`, k % 2 ? random() : `v${Math.floor(random() * 100)}`]),
    ),
    y: random() < 0.5,
  }))
  for (const { interval } of rankOwnRows(trainingOf(rows), FOLDS, 0).evaluation.results)
    expect(interval.low).toBeLessThan(0.5)
})

test('a hold-out ranks its share and the unlabelled rows, the same for the same seed', () => {
  const rank = (seed) => rankOwnRows(trainingOf(mixedRows()), { kind: 'hold-out', share: 0.25 }, seed)
  const { evaluation, scores } = rank(1)
  const held = evaluation.sizes.positive + evaluation.sizes.negative
  expect(Math.abs(held - 100)).toBeLessThanOrEqual(1)
  expect(rankOrder(scores)).toHaveLength(held + 1)
  expect(rank(1).scores).toEqual(scores)
  expect(rank(2).scores).not.toEqual(scores)
})

test('flipped labels are the suspects, and a filter finds them', () => {
  const rows = range(200).map((row) => ({
    a: row % 2 ? 'Odd' : 'even',
    y: (row % 2 === 1) !== [10, 31].includes(row),
  }))
  const ranking = rankOwnRows(trainingOf(rows), FOLDS, 0)
  expect(new Set(suspectsOf(ranking).map(({ row }) => row))).toEqual(new Set([10, 31]))
  const order = rankOrder(ranking.scores)
  const rowsOf = (filter) => Array.from(filterPlaces(ranking, order, filter), (place) => order[place])
  expect(rowsOf({ label: 1, under: 0 })).toEqual([10])
  expect(rowsOf({ label: 0, search: 'ｏｄ' })).toEqual([31])
})

const aucOf = (rows, split: object = FOLDS) =>
  rankOwnRows(trainingOf(rows), split, 0).evaluation.results[0].auc

test.each([FOLDS, { kind: 'hold-out', share: 0.5 }])(
  'fault: copies of a record share a fold in a $kind',
  (split) => {
    const random = seededRandom(3)
    const records = range(600).map(() => ({
      ...Object.fromEntries(
        range(6).map((k) => [`a${k}`, k % 2 ? random() : `v${Math.floor(random() * 50)}`]),
      ),
      y: random() < 0.5,
    }))
    const rows = range(2400).map((id) => ({ id, ...records[id % 600] }))
    expect(aucOf(rows, split)).toBeLessThan(0.6)
  },
)

test('rows that agree by chance, in a table of one coarse column, are not taken for copies', () => {
  expect(aucOf(range(400).map((row) => ({ town: `t${row % 40}`, y: row % 40 < 20 })))).toBe(1)
})

test.each([
  ['a triangle for the minus', (x) => x.toFixed(1).replace('-', '▲')],
  ['a unit on some', (x, row) => x.toFixed(1) + (row % 2 ? '%' : '')],
  ['thousands and a counter', (x) => `${Math.round(x * 1000).toLocaleString('en')}人`],
  [
    'marks for the missing',
    (x, row) => (row % 6 === 0 ? ['X', '…', '－', '***'][(row / 6) % 4] : x.toFixed(3)),
  ],
])('fault: numbers with %s are numbers', (_, written) => {
  const random = seededRandom(4)
  const rows = range(300).map((row) => {
    const x = 100 * random() - 50
    return { x: written(x, row), y: x > 0 }
  })
  const { models, evaluation } = rankOwnRows(trainingOf(rows), FOLDS, 0)
  expect(models[0].attributes[0].kind).toBe('number')
  expect(evaluation.results[0].auc).toBeGreaterThan(0.95)
})

test('fault: a scored table that spells the class otherwise is counted rightly, and told of', () => {
  const training = trainingOf(
    range(20).map((row) => ({ a: `v${row % 2}`, y: row % 2 ? '>50K' : '<=50K' })),
    { positive: '>50K' },
  )
  const model = trainOnAll(training).modelOf('auto')
  const table = tableOf([
    { a: 'v0', y: '<=50k' },
    { a: 'ｖ１', y: '>50k' },
  ])
  expect(rankWithModel(model, table)).toMatchObject({ labels: Int8Array.of(0, 1), unseen: [] })
  expect(classCautions(table, model)).toMatchObject([
    { line: 3, cause: { en: '">50k" is counted as the class ">50K"' } },
  ])
})
