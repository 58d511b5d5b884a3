import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { writeGuidelines } from '../../../main/core/guidelines'
import { findItem } from '../../../main/core/log/items'
import { recordAnswers } from '../../../main/core/log/record'
import { cardOf } from '../../../main/core/review/kinds'
import { addList, allLists, itemsListedFor, itemsOfList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import { overallAgreement } from '../../../main/features/team/agreement'
import { assign } from '../../../main/features/team/assign/assign'
import { assignmentProgress } from '../../../main/features/team/assign/assignments'
import annotatorOperations from '../../../main/features/team/annotators'
import operations from '../../../main/features/team/assign/operations'
import { run } from '../../support/project'
import { conflictsOf } from '../../../main/features/team/disputes'
import { addInstances } from '../../../main/features/training/data/add'
import { lockTestSet } from '../../../main/features/training/state'
import { answer, merge, NOUNS, paraphrase, workspace } from '../../support/team'

function withSample(purpose: 'test' | 'training' = 'training') {
  const space = workspace()
  addList(
    space.project,
    { name: 'sample', purpose, settings: {} },
    NOUNS.map((n) => paraphrase(n)),
  )
  async function hand(plan = {}) {
    const whole = { sample: 'sample', annotators: ['A', 'B'], overlap: 1, blind: true, seed: 0, ...plan }
    return (await assign(space.project, whole, space.folder.path('out'))).map(({ file }) => space.open(file))
  }
  return { ...space, hand }
}

const reviewOf = (file) =>
  new Review(file, file.setting('assignee'), `list:${assignmentProgress(file)[0].id}`)

function judge(file, count, decision: { verdict: string; value?: string } = { verdict: 'yes' }) {
  const review = reviewOf(file)
  for (let done = 0; done < count; done++) review.answer([{ ...review.view().item, ...decision }], 1500)
}

test("a blind file holds no score and no one else's answer, in any byte", async () => {
  const { project, hand } = withSample()
  const prediction = { verdict: 'yes', score: 0.5 }
  recordAnswers(project, { annotator: 'Supervisor' }, [
    { item: paraphrase('影響'), verdict: 'no', comment: 'secret', prediction },
  ])
  answer(project, 'A', '影響', 'yes')
  const [file] = await hand()
  expect(readFileSync(file.path, 'latin1')).not.toMatch(
    /Supervisor|secret|"score"|"synonymous"|"annotator":"B"/,
  )
  expect(file.count('SELECT count(*) FROM items WHERE predicted NOTNULL OR score NOTNULL')).toBe(0)
  expect(file.all('SELECT annotator, predicted, score FROM events')).toEqual([
    { annotator: 'A', predicted: null, score: null },
  ])
  await expect(merge(file, [project])).rejects.toThrow('a blind file takes only')
})

test('each file holds only its own share, and the merge says who still owes what', async () => {
  const { project, hand } = withSample()
  const files = await hand({ overlap: 0.25 })
  expect(files.map((file) => file.count('SELECT count(*) FROM items'))).toEqual([5, 5])
  judge(files[0], 5)
  judge(files[1], 2)
  const { assignments } = await merge(project, files, true)
  expect(assignments).toMatchObject([
    { annotator: 'A', owed: 0 },
    { annotator: 'B', done: 2, owed: 3 },
  ])
  await merge(project, files)
  expect(assignmentProgress(project)).toEqual(assignments)
})

test('an answer records the guidelines in force and its time, and meets the prediction kept at home', async () => {
  const { project, hand } = withSample()
  const { id } = writeGuidelines(project, 'Read twice.', 'A')
  const [file] = await hand()
  writeGuidelines(project, 'Read three times.', 'A')
  judge(file, 1)
  await merge(project, [file])
  expect(project.all('SELECT guideline, elapsed_ms FROM events')).toEqual([
    { guideline: id, elapsed_ms: 1500 },
  ])
  expect(project.setting('guideline')).not.toBe(id)
  expect(project.value('SELECT predicted FROM items WHERE changed')).toMatch(/yes|no/)
})

test('no prediction made after an answer comes back through a file with hints', async () => {
  const { project, hand } = withSample()
  answer(project, 'C', '影響', 'no')
  const [file] = await hand({ blind: false })
  const hintOn = (n: string) => reviewOf(file).view(paraphrase(n)).item.hint
  expect(hintOn('感動')).not.toBeNull()
  expect(hintOn('影響')).toBeNull()
  judge(file, NOUNS.length)
  await merge(project, [file])
  expect(findItem(project, paraphrase('影響')).predicted).toBeNull()
})

test('items of a test sample get no hints, and stay test items in a project made from the files', async () => {
  const { hand, folder, open } = withSample('test')
  const files = await hand({ blind: false, overlap: 0 })
  expect(reviewOf(files[0]).view().item.hint).toBeNull()
  await merge({ path: folder.path('new.mekiki') }, files)
  const rebuilt = open(folder.path('new.mekiki'))
  expect(itemsListedFor(rebuilt, 'test', 'paraphrase')).toHaveLength(NOUNS.length)
  expect(rebuilt.setting('assignee')).toBeUndefined()
})

test('changing an answer given before the assignment is no conflict', async () => {
  const { project, hand } = withSample()
  answer(project, 'A', '影響', 'yes')
  const [file] = await hand()
  answer(file, 'A', '影響', 'no')
  await merge(project, [file])
  expect(conflictsOf(project)).toEqual([])
})

test('fault: half-done work moved to another computer is at the same place in the queue', async () => {
  const { hand, copy } = withSample()
  const [file] = await hand()
  judge(file, 3)
  reviewOf(file).skip(reviewOf(file).view().item)
  expect(reviewOf(copy(file)).view()).toEqual(reviewOf(file).view())
})

test('a second round goes on where the first stopped', async () => {
  const { project, hand } = withSample()
  await hand({ size: 4, annotators: ['A'] })
  await hand({ size: 4, annotators: ['A'] })
  const given = assignmentProgress(project).flatMap(({ id }) =>
    itemsOfList(project, id).map(({ key }) => key),
  )
  expect(new Set(given).size).toBe(8)
})

test('names cannot leave the folder or collide, and no file is overwritten', async () => {
  const { project, hand, folder } = withSample()
  await hand({ name: 'pilot', annotators: ['../A'] })
  expect(readdirSync(folder.path('out'))).toContain('pilot-_._A.mekiki')
  await expect(hand({ annotators: ['A', 'a'] })).rejects.toThrow('a name of their own')
  await expect(hand({ name: 'Pilot', annotators: ['B'] })).rejects.toThrow('a round called Pilot exists')
  folder.write('out/main-C.mekiki', 'mine')
  await expect(hand({ name: 'main', annotators: ['B', 'C'] })).rejects.toThrow('exists')
  expect(assignmentProgress(project)).toHaveLength(1)
})

test('instances go through the same steps, with none of the others in the file', async () => {
  const { project, folder, open } = workspace()
  const rows = ['甘い', '辛い', '苦い', '渋い'].map((text, at) =>
    at < 2 ? { text, label: `L${at}`, domain: 'a' } : { text, domain: 'b' },
  )
  await addInstances(project, {
    name: 'tastes',
    columns: [],
    records: rows.map((value) => ({ value, original: value })),
  })
  lockTestSet(project, { size: 2, seed: 0 })
  const plan = { sample: allLists(project)[0].id, annotators: ['A', 'B'], overlap: 1, blind: true, seed: 0 }
  const files = (await assign(project, plan, folder.path('out'))).map(({ file }) => open(file))
  expect(reviewOf(files[0]).view().item.content).toMatchObject({ labels: ['L0', 'L1'] })
  expect(readFileSync(files[0].path, 'utf8')).not.toContain('甘い')
  judge(files[0], 2, { verdict: 'label', value: 'L0' })
  judge(files[1], 1, { verdict: 'label', value: 'L0' })
  judge(files[1], 1, { verdict: 'label', value: 'L1' })
  await merge(project, files)
  expect(overallAgreement(project, { kind: 'label' })).toMatchObject({ items: 2, observed: 0.5 })
})

test('a withdrawn assignment is owed no more, even after its file comes back, and frees its items', async () => {
  const { project, hand, copy } = withSample()
  const [typo] = await hand({ annotators: ['Tnaka'], size: 4, name: 'round-2' })
  const [older, items] = [copy(project), itemsOfList(project, assignmentProgress(project)[0].id)]
  await run(operations.assignments.withdraw, project, { round: 'round-2' })
  await expect(run(operations.assignments.withdraw, project, { round: 'round-2' })).rejects.toThrow('no such')
  judge(typo, 1)
  expect(await merge(project, [typo, older])).toMatchObject({ added: 1, assignments: [] })
  await hand({ annotators: ['Tanaka'], size: 4 })
  const [again] = assignmentProgress(project)
  expect([again.round, itemsOfList(project, again.id)]).toEqual(['round-3', items])
  await merge(older, [project])
  expect(assignmentProgress(older)).toEqual([again])
})

test('what is still owed is handed on, less what the other person has, or written anew for the same', async () => {
  const { project, hand, folder, open } = withSample()
  const [first] = await hand({ overlap: 0, name: 'pilot' })
  judge(first, 1)
  await merge(project, [first])
  const reassign = (annotator: string, to: string) =>
    run(operations.assignments.reassign, project, {
      round: 'pilot',
      annotator,
      to,
      folder: folder.path('out'),
    })
  const [{ file, items }] = await reassign('A', 'B')
  expect([file, items, open(file).setting('assignee')]).toEqual([folder.path('out/pilot-B-2.mekiki'), 3, 'B'])
  await reassign('B', 'B')
  expect(assignmentProgress(project)).toMatchObject([{ annotator: 'B', owed: 7 }])
  await hand({ annotators: ['C'] })
  await expect(reassign('B', 'C')).rejects.toThrow('nothing is owed that C does not have')
})

test('an assignment follows its annotator through a new name and being set aside', async () => {
  const { project, hand } = withSample()
  const [file] = await hand()
  const { rename, setAside } = annotatorOperations.annotators
  await run(rename, project, { name: 'A', to: '青木' })
  await run(setAside, project, { name: 'B' })
  judge(file, 2)
  const owed = [{ annotator: '青木', done: 2 }]
  expect((await merge(project, [file])).assignments).toMatchObject(owed)
  expect(assignmentProgress(project)).toMatchObject(owed)
  await expect(hand({ annotators: ['A'] })).rejects.toThrow('A is now called 青木')
  await expect(hand({ annotators: ['B'] })).rejects.toThrow('set aside')
  await expect(run(rename, file, { name: 'A', to: 'B' })).rejects.toThrow("an annotator's file")
  const [second] = await hand({ annotators: ['青木'] })
  judge(second, 1)
  expect((await merge(project, [second, file])).annotators).toMatchObject([{ annotator: '青木', added: 1 }])
})

test('cards that are made on several threads each stay with their own item', async () => {
  const { project, folder, open } = workspace()
  const nouns = Array.from({ length: 330 }, (_, index) => `名詞${index}`)
  const items = nouns.map((n) => paraphrase(n))
  addList(project, { name: 'sample', purpose: 'training', settings: {} }, items)
  const plan = { sample: 'sample', annotators: ['A'], overlap: 1, blind: true, seed: 0 }
  const [{ file }] = await assign(project, plan, folder.path('out'))
  const theirs = open(file)
  expect(items.map((item) => cardOf(theirs, item).content)).toEqual(
    items.map((item) => cardOf(project, item).content),
  )
  expect(items.every((item) => findItem(project, item).predicted !== null)).toBe(true)
})
