// One labelled file, with no target domain.

import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { groupBy } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import publishOperations from '../../../main/features/team/publish/publish'
import dataOperations from '../../../main/features/training/data/operations'
import { chosenDomains } from '../../../main/features/training/data/roles'
import { allFindings } from '../../../main/features/training/models/findings'
import modelOperations from '../../../main/features/training/models/operations'
import ownModelOperations from '../../../main/features/training/own-models/operations'
import reviewOperations from '../../../main/features/training/review/operations'
import { placedInstances } from '../../../main/features/training/state'
import { mekiki, mekikiJson } from '../../support/cli'
import { run } from '../../support/project'
import { merge, workspace } from '../../support/team'
import { addRows, topicRows, unlabelled } from '../../support/topics'
import { scratch } from '../../support/vitest'

const [{ data }, { models }, { review }] = [dataOperations, modelOperations, reviewOperations]

const rowsOf = (count: number, wrong = 0) => topicRows({ count, domain: 'chat', wrong })

async function added(rows) {
  const space = workspace()
  await addRows(space.project, rows)
  return space
}

const idsWith = (project, wanted: string) =>
  placedInstances(project).flatMap(({ id, role }) => (role === wanted ? id : []))
const systemsOf = ({ result }) => Object.fromEntries(result.systems.map((score) => [score.system, score]))

/** Gives the most suspect rows the label that the model suggests. */
async function acceptSuggestions(space, count: number) {
  await run(models.analyse, space.project)
  const ids = new Map(placedInstances(space.project).map(({ key, id }) => [key, id]))
  const first = [...allFindings(space.project).values()]
    .sort((a, b) => b.suspicion - a.suspicion)
    .slice(0, count)
  await mark(
    space,
    first.map(({ key, suggested }) => ({ id: ids.get(key), decision: 'relabel', label: suggested })),
  )
}

const mark = ({ project, folder }, rows) =>
  run(review.mark, project, {
    annotator: 'A',
    file: folder.write('marks.jsonl', rows.map((row) => JSON.stringify(row)).join('\n')),
  })

/** Labels that have nothing to do with the texts. */
function noise(count: number) {
  const random = seededRandom(3)
  return rowsOf(count).map((row) => ({ ...row, label: random() < 0.5 ? 'heads' : 'tails' }))
}

test('with no target a run cross-validates, scores each text once, and keeps copies in one fold', async () => {
  const rows = noise(120)
  const copies = rows.map((row) => ({ ...row, id: `${row.id}-copy`, text: ` ${row.text}` }))
  const near = rows.map((row) => ({
    ...row,
    id: `${row.id}-near`,
    text: row.text.replace('したよ', 'したよね'),
  }))
  const { project } = await added([...rows, ...copies, ...near])
  const scored = await run(models.evaluate, project)
  expect(scored.result).toMatchObject({ design: { scoredOn: 'folds', folds: 5 }, scored: 240 })
  expect(Object.keys(systemsOf(scored))).toEqual(['baseline', 'cleaned', 'majority'])
  expect(systemsOf(scored).baseline.accuracy).toBeLessThan(0.65)
  expect(systemsOf(scored).majority.noVerdict.en).toContain('not detectably better')

  const predictions = await run(models.predictions, project)
  const folds = new Map(predictions.map(({ id, fold }) => [id, fold]))
  expect(rows.filter(({ id }) => folds.get(id) !== folds.get(`${id}-near`))).toEqual([])
  expect(predictions.filter(({ label, baseline }) => label === baseline).length / 240).toBe(
    systemsOf(scored).baseline.accuracy,
  )
})

test.each([{}, { holdOut: true, size: 150 }])(
  'fault: cleaning noise with the scored labels in view is no gain: %o',
  async (lock) => {
    const space = await added(noise(450))
    await acceptSuggestions(space, 110)
    if (lock.holdOut) await run(data.lock, space.project, lock)
    const scored = await run(models.evaluate, space.project)
    const { cleaned, hindsight } = systemsOf(scored)
    expect(hindsight.change.difference).toBeGreaterThan(cleaned.change.difference + 0.03)
    expect(cleaned.change.verdict).not.toBe('gain')
    expect(scored.result.corrected).toBe(0)
    const { rows } = await run(models.table, space.project, { table: 'changes' })
    expect(rows.map(([model]) => model)).toEqual(['Cleaned'])
  },
)

test('cross-validation finds the gain from mending wrong labels', async () => {
  const rows = rowsOf(450, 0.3)
  const space = await added(rows)
  await mark(
    space,
    rows.map(({ id, label, truth }) =>
      label === truth ? { id, decision: 'keep' } : { id, decision: 'relabel', label: truth },
    ),
  )
  await run(models.evaluate, space.project)
  const [described] = await run(models.evaluations, space.project)
  expect(described.result.replayed).toBe(1)
  expect(described.answer.en).toMatch(/^Cleaning helped/)
})

test('decisions that did not follow the suspects get no verdict from a cross-validation', async () => {
  const rows = rowsOf(150, 0.2)
  const space = await added(rows)
  const sound = rows.filter(({ label, truth }) => label === truth).slice(0, 12)
  await mark(
    space,
    sound.map(({ id }) => ({ id, decision: 'misleading' })),
  )
  expect(systemsOf(await run(models.evaluate, space.project)).cleaned).toMatchObject({
    change: null,
    noVerdict: { en: expect.stringContaining('unknown') },
  })
})

test('a held-out test set has its share of each label, and its labels reach no suspect or model', async () => {
  const rows = rowsOf(150, 0.1).filter(({ label }, at) => label !== 'money' || at < 30)
  const { project } = await added(rows)
  await expect(run(data.lock, project, { size: rows.length })).rejects.toThrow('left to learn from')
  const { locked } = await run(data.lock, project)
  const tests = new Set(idsWith(project, 'test'))
  expect([locked, tests.size]).toEqual([Math.ceil(rows.length / 5), locked])
  for (const own of groupBy(rows, ({ label }) => label).values())
    expect(Math.abs(own.filter(({ id }) => tests.has(id)).length - own.length / 5)).toBeLessThan(1)

  await run(models.analyse, project)
  expect(
    [...allFindings(project).values()].filter(({ suspicion }) => suspicion !== null).length,
  ).toBeGreaterThan(0)
  await run(review.decideAll, project, { annotator: 'A', verdict: 'downweight' })
  expect((await run(data.export, project, { training: true })).filter(({ id }) => tests.has(id))).toEqual([])
  const { result } = await run(models.evaluate, project)
  expect(result).toMatchObject({
    design: { scoredOn: 'held-out', isLate: false },
    scored: locked,
    decisions: rows.length - locked,
  })
  expect(result.systems.map(({ system }) => system)).toEqual(['baseline', 'cleaned', 'majority'])

  await run(data.lock, project, { size: 5 })
  expect((await run(models.evaluate, project)).result).toMatchObject({
    design: { isLate: true },
    scored: locked + 5,
  })
})

test("the user's own split is the test set, whatever its spelling and the domains, and travels in a merge", async () => {
  const parts = ['train', 'train', 'dev', ' Test', 'ｔｅｓｔ']
  const rows = rowsOf(100).map((row, at) => ({ ...row, domain: at % 2 ? 'a' : 'b', Split: parts[at % 5] }))
  const space = await added([...rows, { ...rows[3], id: 'leak', Split: 'train' }])
  const { project } = space
  const other = space.copy(project)
  expect((await run(data.holdOutChoices, project)).columns[0]).toMatchObject({
    name: 'Split',
    tests: ['test'],
  })
  await expect(run(data.lock, project, { splitColumn: 'part' })).rejects.toThrow('there is no column "part"')
  await expect(run(data.lock, project, { splitColumn: 'split', testValue: ['val'] })).rejects.toThrow(
    '"train", "dev", "test"',
  )
  await expect(
    run(data.lock, project, { splitColumn: 'split', testValue: ['train', 'dev', 'test'] }),
  ).rejects.toThrow('no labelled instance')
  expect(chosenDomains(project).target).not.toBeNull()

  expect(await run(data.lock, project, { splitColumn: 'split' })).toEqual({ locked: 40 })
  await expect(run(data.lock, project, { splitColumn: 'split' })).rejects.toThrow('locked already')
  await merge(other, [project])
  for (const each of [project, other]) {
    expect(idsWith(each, 'test')).toEqual(rows.filter((_, at) => at % 5 > 2).map(({ id }) => id))
    expect(idsWith(each, 'copy')).toEqual(['leak'])
    expect((await run(models.evaluate, each)).result.design).toMatchObject({
      column: 'Split',
      values: ['test'],
    })
  }
})

test("a target's test set is not mixed with a held-out one", async () => {
  const { project } = await added([...rowsOf(30), ...topicRows({ count: 20, domain: 'news', seed: 1 })])
  await run(data.lock, project)
  await expect(run(data.lock, project, { holdOut: true })).rejects.toThrow('one test set')
})

test('fault: once the held-out file has been removed, a target can be locked', async () => {
  const { project } = await added(rowsOf(30))
  await run(data.lock, project)
  await run(models.evaluate, project)
  await run(data.remove, project, { file: (await run(data.overview, project)).files[0].id })
  expect(await run(models.predictions, project)).toEqual([])
  const rows = topicRows({ count: 40, domain: 'news', seed: 1 })
  await addRows(project, [...rows.slice(0, 30), ...unlabelled(rows.slice(30))])
  expect(await run(data.lock, project)).toEqual({ locked: 3 })
  expect((await run(data.overview, project)).isHeldOut).toBe(false)
})

test('the curve rises with the target labels, and ends at the score of the model that has them all', async () => {
  const source = rowsOf(60).filter(({ label }) => label !== 'money')
  const { project } = await added([...source, ...topicRows({ count: 90, domain: 'news', seed: 1 })])
  await run(data.chooseDomains, project, { target: 'news' })
  await run(data.lock, project, { size: 42 })
  const { cleaned, taught } = systemsOf(await run(models.evaluate, project))
  const points = (await run(models.drawCurve, project)).result.points.filter(({ withSource }) => withSource)
  expect(points.map(({ labels }) => labels)).toEqual([0, 3, 6, 12, 24, 48])
  expect([points[0].accuracy, points[5].accuracy]).toEqual([cleaned.accuracy, taught.accuracy])
  expect(taught.accuracy).toBeGreaterThan(cleaned.accuracy)
})

test('runs are named, found by name, and published without a gold version or any text', async () => {
  const rows = rowsOf(60, 0.1)
  const { project, folder } = await added(rows)
  const publish = (name: string) => run(publishOperations.publish, project, { folder: folder.path(name) })
  await expect(publish('early')).rejects.toThrow('nothing to report')

  const first = await run(models.evaluate, project, { name: 'raw', note: '100% as_added' })
  await expect(run(models.evaluate, project, { name: 'ｒａｗ' })).rejects.toThrow('another run is called')
  const second = await run(models.evaluate, project, { folds: 5, seed: 1 })
  await expect(run(models.labelRun, project, { run: 'raw', name: '7' })).rejects.toThrow('number')
  await run(models.labelRun, project, { run: String(second.id), name: 'again' })
  expect((await run(models.table, project, { run: 'raw' })).rows[0][1].value).toBe(
    first.result.systems[0].accuracy,
  )
  await run(models.drawCurve, project)

  expect(await publish('report')).toMatchObject({ gold: null })
  const read = (name: string) => readFileSync(folder.path(`report/${name}`), 'utf8')
  expect(read('tables/model-scores.tex')).toMatch(
    /again; 5-fold cross-validation[^]*Macro-F1 & MCC[^]*Majority class/,
  )
  expect(read('tables/model-runs.tex')).toContain('raw & 100\\% as\\_added')
  expect(read('text/evaluation.txt')).toContain("McNemar's exact test")
  expect(read('report.html')).not.toContain(rows[0].text)
  expect(readdirSync(folder.path('report/charts')).filter((name) => name.endsWith('.svg'))).toEqual(
    ['learning-curve', 'model-changes', 'model-runs', 'model-scores'].map((name) => `${name}.svg`),
  )
})

test('a command saves its table, but not over the project or the file that it was read from', () => {
  const folder = scratch()
  const [project, tex] = [folder.path('p.mekiki'), folder.path('scores.tex')]
  const file = folder.write(
    'rows.jsonl',
    rowsOf(30)
      .map((row) => JSON.stringify(row))
      .join('\n'),
  )
  mekikiJson(['instances', 'add', project, file])
  expect(mekiki(['instances', 'evaluate', project, '--save-table', file]).stderr).toContain('would be lost')
  expect(mekiki(['instances', 'evaluate', project, '--save-table', tex])).toMatchObject({
    status: 0,
    stdout: '',
  })
  expect(readFileSync(tex, 'utf8')).toMatch(/macro-F1 & MCC[^]*Majority class & 0\.333/)
})

test("a user's model gets a row, which is an oracle if the model learned the scored labels", async () => {
  const rows = noise(200)
  const { project, folder } = await added(rows)
  const add = (name: string, outputs) =>
    run(ownModelOperations.ownModels.add, project, {
      name,
      partial: true,
      file: folder.write(`${name}.jsonl`, outputs.map((row) => JSON.stringify(row)).join('\n')),
    })
  await add(
    'half',
    rows.slice(0, 100).map(({ id }) => ({ id, prediction: 'heads' })),
  )
  await add(
    'rote',
    rows.map(({ id, label }) => ({
      id,
      p_heads: label === 'heads' ? 0.999 : 0.001,
      p_tails: label === 'heads' ? 0.001 : 0.999,
    })),
  )
  await run(models.evaluate, project)
  const systems = systemsOf((await run(models.evaluations, project))[0])
  const heads = rows.slice(0, 100).filter(({ label }) => label === 'heads').length
  expect(systems['own:half']).toMatchObject({ answered: 100, accuracy: heads / 200, isOracle: false })
  expect(systems['own:rote']).toMatchObject({ accuracy: 1, isOracle: true })
  expect((await run(models.predictions, project))[0]).toMatchObject({ id: 'chat0', 'own:half': 'heads' })
})
