import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { addList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import { seededRandom } from '../../../main/engine/random'
import interchangeOperations from '../../../main/features/team/interchange'
import dataOperations from '../../../main/features/training/data/operations'
import modelOperations from '../../../main/features/training/models/operations'
import { overviewOf } from '../../../main/features/training/overview'
import { liveEffect } from '../../../main/features/training/review/live'
import { placedInstances } from '../../../main/features/training/state'
import { run } from '../../support/project'
import { workspace } from '../../support/team'
import { addRows, topicRows, unlabelled } from '../../support/topics'

const [{ data }, { models }, { interchange }] = [dataOperations, modelOperations, interchangeOperations]

const SOURCE = topicRows({ count: 90, domain: 'chat' })
const TARGET = topicRows({ count: 120, domain: 'news', seed: 1 })

/** Four spellings of each row's text, under ids that begin with the row's own. */
const fourTimes = (rows) =>
  rows.flatMap(({ id, text, ...row }) =>
    [`${text}A1`, `${text}Ａ１`, ` ${text.replace('で', 'で　')} A1`, `${text}\u200ba1\n`].map(
      (spelling, at) => ({
        ...row,
        id: `${id}-${at}`,
        text: spelling,
      }),
    ),
  )

async function locked(target, size?: number, source = SOURCE) {
  const space = workspace()
  await addRows(space.project, [...source, ...target])
  await run(data.chooseDomains, space.project, { target: 'news' })
  await run(data.lock, space.project, { size })
  const tests = placedInstances(space.project).filter(({ role }) => role === 'test')
  const origins = new Set(tests.map(({ id }) => id.split('-')[0]))
  return { ...space, tests, isTestText: (id: string) => origins.has(id.split('-')[0]) }
}

test('fault: no model learns from a copy of a test text, in the target or in the source', async () => {
  const random = seededRandom(1)
  const flipped = TARGET.map((row) => ({ ...row, label: random() < 0.5 ? 'heads' : 'tails' }))
  const { project } = await locked(fourTimes(flipped), 60)
  const leaked = flipped.map((row) => ({ ...row, id: `${row.id}-s`, text: `${row.text}a 1`, domain: 'more' }))
  await addRows(project, leaked)
  expect(overviewOf(project).roles).toMatchObject({
    test: { size: 60 },
    copy: { size: 240 },
    target: { size: 240 },
  })
  const { result } = await run(models.evaluate, project)
  expect(result).toMatchObject({ scored: 60, copies: 240 })
  expect(Math.max(...result.systems.map(({ accuracy }) => accuracy))).toBeLessThan(0.7)
  expect((await liveEffect(project, 'label', '')).figures.rightAfter).toBeLessThan(42)
  const predictions = await run(data.export, project, { predictions: true })
  expect([predictions.length, predictions.filter(({ learned_from }) => learned_from).length]).toEqual([
    480, 240,
  ])
  expect(await run(models.compare, project)).toMatchObject({ instances: 90 + 60 + 240 })
})

test('fault: a copy of a test text is never queued or exported for training', async () => {
  const copies = fourTimes(TARGET)
    .filter(({ id }) => id.endsWith('-1'))
    .map((row) => ({ ...row, id: `${row.id}s`, domain: 'chat' }))
  const { project, folder, isTestText } = await locked(unlabelled(fourTimes(TARGET)), undefined, [
    ...SOURCE,
    ...copies,
  ])
  await run(models.analyse, project)
  const totals = ['suspects:all', 'labelling:useful', 'labelling:test'].map(
    (queue) => new Review(project, 'A', queue).view().total,
  )
  expect(totals).toEqual([90 + 84, 4 * 84, 36])
  const training = await run(data.export, project, { training: true })
  expect([training.length, training.some(({ id }) => isTestText(id))]).toEqual([90 + 84, false])
  const usable = (await run(data.export, project)).filter(({ test, weight }) => !test && weight > 0)
  expect(usable.some(({ id }) => isTestText(id))).toBe(false)

  const idsIn = (name: string) => readFileSync(folder.path(name), 'utf8').match(/news\d+/g)
  await run(interchange.write, project, { file: folder.path('a.libsvm'), format: 'libsvm' })
  await run(interchange.write, project, { file: folder.path('b.xml'), format: 'senseval' })
  for (const name of ['a.rows.jsonl', 'a.unlabelled.rows.jsonl', 'b.xml'])
    expect(idsIn(name).some(isTestText)).toBe(false)
  expect(idsIn('a.test.rows.jsonl').filter(isTestText)).toHaveLength(36)
})

test('fault: a text that was locked four times is scored once', async () => {
  const { project, tests, isTestText } = await locked(fourTimes(TARGET), 20)
  const once = await run(models.evaluate, project)
  const copies = placedInstances(project).filter(({ id }) => isTestText(id))
  addList(
    project,
    { name: 'older', purpose: 'test', settings: {} },
    copies.map(({ key }) => ({ kind: 'label', key, group: '' })),
  )
  expect(copies).toHaveLength(4 * tests.length)
  expect((await run(models.evaluate, project)).result).toEqual(once.result)
})

test("fault: rows labelled for being hard score nothing in the paper's table", async () => {
  const { project, tests } = await locked(unlabelled(TARGET), 30)
  await run(models.analyse, project)
  function label(queue: string, count: number, labelOf: (id: string) => string) {
    const review = new Review(project, 'A', queue)
    for (let done = 0; done < count; done++) {
      const { item } = review.view()
      review.answer([{ ...item, verdict: 'label', value: labelOf(item.content.id) }])
    }
  }
  label('labelling:useful', 20, () => 'too hard')
  await expect(run(models.compare, project)).rejects.toThrow('two or more domains')
  label('labelling:test', tests.length, (id) => TARGET.find((row) => row.id === id).truth)
  const { methods } = await run(models.compare, project)
  expect(methods.default.pairs).toEqual([{ source: 'chat', target: 'news', accuracy: 1, scored: 30 }])
})

test('fault: with the whole target locked, the weighted model says why it has no verdict', async () => {
  const { project } = await locked(fourTimes(TARGET.slice(0, 10)), 40)
  const { result } = await run(models.evaluate, project)
  expect(result.systems[1]).toMatchObject({
    accuracy: result.systems[0].accuracy,
    change: null,
    noVerdict: { en: expect.stringContaining('no weights') },
  })
})

test('with no source left there is no score', async () => {
  const { project } = await locked(TARGET, 10, [])
  await expect(run(models.evaluate, project)).rejects.toThrow('the source has no labelled instance')
})

test('a near copy of a test text is set aside, also once the test text has been removed', async () => {
  const { project, tests } = await locked(TARGET, 20)
  const edited = tests.map(({ id, text, given }) => ({
    id: `${id}-near`,
    text: `【再掲】${text.replace('の話', 'の件')}`,
    label: given,
    domain: 'more',
  }))
  await addRows(project, edited)
  const exported = async () => (await run(data.export, project, { training: true })).map(({ id }) => id)
  expect(overviewOf(project).roles.copy.size).toBe(20)
  expect((await exported()).filter((id) => id.endsWith('-near'))).toEqual([])
  await run(data.remove, project, { file: overviewOf(project).files[0].id })
  expect(overviewOf(project).roles.copy.size).toBe(20)
})
