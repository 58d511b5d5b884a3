import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { range } from '../../../main/engine/collections'
import operations from '../../../main/features/pairs/metrics/operations'
import { metricsReport } from '../../../main/features/pairs/metrics/report'
import pairOperations from '../../../main/features/pairs/operations'
import { readTable } from '../../../main/formats/table/read-table'
import { closeness, referenceMetrics } from '../../../main/library'
import { mekikiJson } from '../../support/cli'
import { MEANING, pairProject, PAIRS } from '../../support/pairs'
import { run, withProject } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { hasSharedData, sharedFile } from '../../support/shared-data'

const { metrics } = operations

/** Pairs with a score of the user's from 0 to 999, of which those from 500 up are good. */
async function minedProject() {
  const study = pairProject()
  await study.add(
    range(1000).map((id) => ({ id, source: `s${id}`, candidate: `c${id}`, margin: id, distance: -id })),
  )
  const judge = (ids, isGood = (id) => id >= 500) =>
    study.answer(
      ids.map((id) => ({ id, question: 'same', answer: isGood(Number(id)) ? 'yes' : 'no', annotator: 'A' })),
    )
  const sample = async (size) => (await run(metrics.sample, study.project, { size })).map(({ id }) => id)
  return { ...study, judge, sample }
}

test("a system's scores span its files, and leave out the pairs without a reference", async () => {
  const study = pairProject()
  const referenced = PAIRS.map((pair) => ({ ...pair, reference: `${pair.source}と言う。` }))
  await study.add(referenced.slice(0, 2))
  await study.add([...referenced.slice(2), { id: '3', system: 'gamma', source: 'a', candidate: 'b' }])
  const { pairs: _, ...alpha } = referenceMetrics(
    [referenced[0], referenced[2]].map((pair) => ({ ...pair, references: [pair.reference] })),
  )
  const { rows, lacking } = await run(metrics.list, study.project)
  expect(rows[0]).toEqual({ system: 'alpha', ...alpha })
  expect(rows[2]).toEqual({ system: 'gamma', chrf: null, bleu: null, sari: null })
  expect(lacking).toMatchObject([{ system: 'gamma', unreferenced: 1 }])
})

test('saved scores equal fresh ones, and go with their file', async () => {
  const study = pairProject()
  await study.add(PAIRS.map((pair, chrf) => ({ ...pair, reference: '会議を延ばす。', chrf })))
  const perPair = async () => (await run(metrics.list, study.project, { perPair: true })).rows
  const blobs = () => withProject(study.project, (project) => project.count('SELECT count(*) FROM blobs'))
  const fresh = await perPair()
  expect(fresh[1]).toMatchObject({
    id: '1-beta',
    'own-chrf': 1,
    closeness: closeness(PAIRS[1].source, PAIRS[1].candidate),
  })
  expect(await blobs()).toBe(0)
  await run(metrics.save, study.project)
  expect([await blobs(), await perPair()]).toEqual([2, fresh])
  await run(pairOperations.remove, study.project, {
    file: (await run(pairOperations.status, study.project)).files[0].id,
  })
  expect(await blobs()).toBe(0)
})

test('a file large enough for threads is scored in order, each pair as if alone', () => {
  const pairs = range(10_001).map((id) => ({
    id: `p${id}`,
    source: `a b ${id % 7}`,
    candidate: `a b ${id % 3}`,
  }))
  expect(mekikiJson(['pairs', 'score', '-'], toJsonLines(pairs))).toEqual(
    pairs.map(({ id, source, candidate }) => ({ id, score: closeness(source, candidate) })),
  )
})

test('agreement is by pair and by system, on scales and on preferences', async () => {
  const study = pairProject()
  const pairs = range(12).flatMap((source) =>
    ['alpha', 'beta'].map((system, side) => {
      const quality = 1 + (source % 3) + side
      return {
        id: `${source}${system}`,
        system,
        source: `s${source}`,
        candidate: system,
        right: quality,
        wrong: -quality,
      }
    }),
  )
  await study.add(pairs)
  await study.declare([MEANING, { name: 'better', prompt: 'Which?', type: 'preference' }])
  await study.answer(
    pairs.map(({ id, right }) => ({ id, question: 'meaning', answer: right, annotator: 'A' })),
  )
  const sections = await withProject(study.project, (project) => {
    const review = new Review(project, 'A', 'pairs')
    for (let item; (item = review.view().item);)
      review.answer([
        { kind: item.kind, key: item.key, verdict: item.content.candidates[0] === 'beta' ? 'a' : 'b' },
      ])
    return metricsReport.sections(project, { language: 'en', names: false, seed: 0 })
  })
  expect(
    (await run(metrics.correlate, study.project)).filter(({ score }) => score !== 'closeness'),
  ).toMatchObject([
    { question: 'meaning', score: 'right', items: 24, value: 1, systemPairs: 1, systemPairsAgreeing: 1 },
    {
      question: 'meaning',
      score: 'wrong',
      value: -1,
      interval: { low: -1, high: -1 },
      systemPairsAgreeing: 0,
    },
    {
      question: 'better',
      score: 'right',
      measure: 'concordance',
      items: 12,
      value: 1,
      systemPairsAgreeing: 1,
    },
    { question: 'better', score: 'wrong', value: 0, systemPairsAgreeing: 0 },
  ])
  expect(await run(metrics.correlate, study.project, { question: 'meaning', system: 'Beta' })).toMatchObject(
    range(3).map(() => ({ items: 12, systemPairs: 0 })),
  )
  expect(sections[0].tables[1].rows[1]).toMatchObject(['right', 24, { value: 1 }, '1 / 1'])
})

test('a score orders a queue, and the sample queue is the listed sample', async () => {
  const study = await minedProject()
  const [first] = await study.sample(1)
  await withProject(study.project, (project) => {
    const viewOf = (queue) => new Review(project, 'A', queue).view()
    expect(viewOf('pair-scores:highest:margin').item.content.source).toBe('s999')
    const { item } = viewOf('pair-scores:lowest:margin')
    new Review(project, 'A', 'pair-scores:lowest:margin').answer([{ ...item, verdict: 'no' }])
    expect(viewOf('pair-scores:lowest:margin')).toMatchObject({
      done: 1,
      item: { content: { source: 's1' } },
    })
    expect(viewOf('pair-sample:50')).toMatchObject({ total: 50, item: { content: { source: `s${first}` } } })
    expect(() => viewOf('pair-scores:lowest:bleu')).toThrow(/needs references/)
  })
})

test('pairs judged for their scores are no sample', async () => {
  const study = await minedProject()
  await study.judge(range(200).map((id) => 999 - id))
  const { judged } = await run(metrics.estimate, study.project, { score: 'margin' })
  expect(judged).toBeLessThan(5)
  await expect(run(metrics.threshold, study.project, { score: 'margin' })).rejects.toThrow(/judge/)
})

test('the kept pairs are those that pass the chosen threshold, whichever way the score runs', async () => {
  const study = await minedProject()
  await study.judge((await study.sample(200)).filter((_, at) => at !== 3))
  const file = study.path('kept.csv')
  const kept = await run(metrics.keep, study.project, { file, score: 'margin' })
  expect(kept).toMatchObject({ judged: 199, kept: 1000 - kept.threshold })
  expect(kept.threshold).toBeGreaterThan(400)
  expect(kept.precision.interval.low).toBeLessThan(500 / kept.kept)
  expect(kept.precision.interval.high).toBeGreaterThan(500 / kept.kept)
  const { columns, rows } = await readTable(file)
  expect(columns).toEqual(['id', 'system', 'source', 'candidate', 'margin', 'distance'])
  expect(rows.map(({ cells }) => Number(cells[0]))).toEqual(range(1000).slice(kept.threshold))
  expect(await run(metrics.threshold, study.project, { score: 'distance', lower: true })).toMatchObject({
    threshold: -kept.threshold,
    kept: kept.kept,
    precision: kept.precision,
  })
})

test('no judged pair bears on both the threshold and its precision', async () => {
  const study = await minedProject()
  const sample = await study.sample(120)
  await study.judge(sample)
  const estimate = () => run(metrics.estimate, study.project, { score: 'margin', at: 0 })
  let before = await estimate()
  const moved = new Set()
  for (const id of sample.slice(0, 8)) {
    await study.judge([id], (each) => each < 500)
    const after = await estimate()
    const [isCurveMoved, isPrecisionMoved] = ['curve', 'precision'].map(
      (part) => JSON.stringify(after[part]) !== JSON.stringify(before[part]),
    )
    expect(isCurveMoved).toBe(!isPrecisionMoved)
    moved.add(isCurveMoved)
    before = after
  }
  expect(moved.size).toBe(2)
})

test.skipIf(!hasSharedData)("chrF on JADES is sacreBLEU's", async () => {
  const { project } = pairProject()
  await run(pairOperations.add, project, { files: [sharedFile('pairs/jades.jsonl.gz')] })
  const { rows } = await run(metrics.list, project)
  expect(rows.map(({ chrf }) => chrf.toFixed(4))).toEqual(['43.0907', '34.8695', '100.0000'])
})
