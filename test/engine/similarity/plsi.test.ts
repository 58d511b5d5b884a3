import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toSparse } from '../../../main/engine/algebra/sparse'
import { range, sum } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import { Plsi, stepRunner } from '../../../main/engine/similarity/plsi'
import { jensenShannon } from '../../../main/engine/similarity/verb-model'
import { fitPlsi } from '../../../main/features/light-verbs/similarity/fit-plsi'
import { loadWasm } from '../../../main/formats/package-files'

const VERBS = 30
const CLASSES = 16

/** Three groups of verbs, each with contexts of its own. */
function groupedMatrix(contextCount: number) {
  const random = seededRandom(5)
  const rows = range(contextCount).map((context) =>
    range(VERBS).filter((verb) => verb % 3 === context % 3 && random() < 0.8),
  )
  const starts = new Int32Array(contextCount + 1)
  rows.forEach((row, context) => (starts[context + 1] = starts[context] + row.length))
  const indices = Int32Array.from(rows.flat())
  return {
    rows: contextCount,
    columns: VERBS,
    starts,
    indices,
    values: Float64Array.from(indices, () => 1 + 4 * random()),
  }
}

async function started(matrix, settings) {
  const plsi = new Plsi(
    matrix,
    { classes: CLASSES, seed: 1, parts: 1, temperedSteps: 0, ...settings },
    loadWasm('plsi'),
  )
  const runStep = stepRunner(plsi.workspace)
  const run = async (steps) => steps.map(runStep)
  await plsi.start(run)
  return { verbRows: plsi.verbRows, iterate: () => plsi.iterate(run) }
}

/** EM as textbooks have it: share each cell among the classes, and add up the shares. */
function plainStep({ starts, indices, values }, { verbs, contexts, totals }, power) {
  const zeros = (rows) => rows.map((row) => row.map(() => 0))
  const next = { verbs: zeros(verbs), contexts: zeros(contexts), totals: totals.map(() => 0) }
  contexts.forEach((context, c) => {
    for (let cell = starts[c]; cell < starts[c + 1]; cell++) {
      const joint = totals.map((total, z) => ((verbs[indices[cell]][z] * context[z]) / total) ** power)
      joint.forEach((weight, z) => {
        const share = (values[cell] * weight) / sum(joint)
        for (const counts of [next.verbs[indices[cell]], next.contexts[c], next.totals]) counts[z] += share
      })
    }
  })
  return next
}

test.each([0, 3])('with %i tempered steps it follows textbook EM', async (temperedSteps) => {
  const matrix = groupedMatrix(40)
  const { verbRows, iterate } = await started(matrix, { temperedSteps, parts: 3 })
  const ones = () => range(CLASSES).map(() => 1)
  // The random start is taken as already tempered.
  const start = Array.from(verbRows, (value) => (temperedSteps > 0 ? value ** (4 / 3) : value))
  const verbs = range(VERBS).map((verb) => start.slice(verb * CLASSES, (verb + 1) * CLASSES))
  let model = { verbs, contexts: range(40).map(ones), totals: ones() }
  for (let step = 0; step < 6; step++) {
    await iterate()
    model = plainStep(matrix, model, step < temperedSteps ? 0.75 : 1)
  }
  const errors = model.verbs.flat().map((count, at) => Math.abs(count - verbRows[at]))
  expect(sum(errors) / sum(verbRows)).toBeLessThan(0.005)
})

test('the likelihood rises, and stays sound while most weights sink to nothing', async () => {
  const matrix = groupedMatrix(60)
  const { verbRows, iterate } = await started(matrix, {})
  await iterate()
  const likelihoods = []
  for (let step = 0; step < 200; step++) likelihoods.push(await iterate())
  const falls = likelihoods.slice(1).map((value, step) => likelihoods[step] - value)
  expect(Math.max(...falls)).toBeLessThan(1e-3)
  expect(likelihoods.at(-1)).toBeGreaterThan(likelihoods[0] + 0.1)
  expect(sum(verbRows) / sum(matrix.values)).toBeCloseTo(1, 4)
})

test('threads find the groups, and a seed repeats exactly', async () => {
  const fit = () =>
    fitPlsi(groupedMatrix(6000), { classes: CLASSES, iterations: 20, temperedSteps: 18, seed: 2 })
  const { verbRows } = await fit()
  const classesOf = (verb) => {
    const row = verbRows.subarray(verb * CLASSES, (verb + 1) * CLASSES)
    return toSparse(Array.from(row, (count, z) => [z, count / sum(row)]))
  }
  expect(jensenShannon(classesOf(0), classesOf(3))).toBeLessThan(0.5)
  expect(jensenShannon(classesOf(0), classesOf(1))).toBeGreaterThan(0.99)
  expect((await fit()).verbRows.slice()).toEqual(verbRows.slice())
}, 60_000)

test('Jensen-Shannon divergence agrees with its definition', () => {
  const distribution = fc
    .array(fc.nat(5), { minLength: 6, maxLength: 6 })
    .filter((counts) => sum(counts) > 0)
    .map((counts) => counts.map((count) => count / sum(counts)))
  const entropy = (shares) => -sum(shares.map((share) => (share > 0 ? share * Math.log2(share) : 0)))
  const sparse = (shares) => toSparse([...shares.entries()].filter(([, share]) => share > 0))
  const property = fc.property(distribution, distribution, (p, q) => {
    const expected = entropy(p.map((share, z) => (share + q[z]) / 2)) - (entropy(p) + entropy(q)) / 2
    expect(jensenShannon(sparse(p), sparse(q))).toBeCloseTo(expected, 5)
  })
  fc.assert(property, { seed: 6 })
})
