import { expect, test } from 'vitest'
import answerOperations from '../../../main/core/answers/operations'
import { Follower } from '../../../main/core/log/follower'
import { findLabel, logRevision } from '../../../main/core/log/items'
import { overallAgreement } from '../../../main/features/team/agreement'
import operations from '../../../main/features/team/annotators'
import { conflictsOf } from '../../../main/features/team/disputes'
import { run } from '../../support/project'
import { answer, answerAll, merge, paraphrase, stateOf, workspace } from '../../support/team'

const change = (project, action: string, name: string, to?: string) =>
  run(operations.annotators[action], project, { name, to })

const answersBy = async (project) =>
  Object.fromEntries(
    (await run(operations.annotators.list, project)).map((each) => [each.annotator, each.answers]),
  )

test('a file that still has the old name merges onto the renamed person, in either direction', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'yy', B: 'yn' })
  const old = copy(project)
  await change(project, 'rename', 'A', '青木')
  answerAll(old, { A: '-nn' })
  expect(await merge(project, [old])).toMatchObject({
    annotators: [{ annotator: '青木', added: 1, changed: 1 }],
  })
  expect([await answersBy(project), conflictsOf(project)]).toEqual([{ B: 2, 青木: 3 }, []])
  await merge(old, [project])
  expect(stateOf(old)).toEqual(stateOf(project))
  expect((await merge(project, [old])).isEmpty).toBe(true)
})

test('a name that is or was someone else’s cannot be taken, and one’s own can', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'yy', B: 'y' })
  const old = copy(project)
  await expect(change(project, 'rename', 'A', 'B')).rejects.toThrow('belongs to someone else')
  await change(project, 'rename', 'A', 'C')
  await expect(change(project, 'rename', 'B', 'A')).rejects.toThrow('belongs to C')
  await expect(change(project, 'rename', 'A', 'D')).rejects.toThrow('no annotator is now called A (B, C)')
  await change(project, 'rename', 'C', 'A')
  await merge(project, [old])
  expect(await answersBy(project)).toEqual({ A: 2, B: 1 })
})

test.each([
  ['join', { C: 3 }],
  ['separate', { A: 2, C: 1 }],
])('a merge waits to be told whether two people who share a new name are one: %s', async (action, people) => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'yy' })
  const other = copy(project)
  answerAll(other, { C: '--n' })
  await change(project, 'rename', 'A', 'C')
  await expect(merge(project, [other])).rejects.toThrow('the other has its own C')
  await expect(merge(other, [project])).rejects.toThrow('the other has its own C')
  await change(project, action, 'A', 'C')
  await merge(project, [other])
  expect(await answersBy(project)).toEqual(people)
})

test('joining two who differ gives a conflict, which an answer settles, and they can be separated', async () => {
  const { project } = workspace()
  answerAll(project, { 'user-3': 'yyn', B: 'yn' })
  const before = stateOf(project)
  expect(await change(project, 'join', 'user-3', 'B')).toMatchObject({ conflicts: 1 })
  expect(findLabel(project, paraphrase('感動'))).toBeUndefined()
  await change(project, 'separate', 'user-3')
  expect(stateOf(project)).toEqual(before)
  await change(project, 'join', 'user-3', 'B')
  answer(project, 'user-3', '感動', 'yes')
  expect([await answersBy(project), conflictsOf(project)]).toEqual([{ B: 3 }, []])
})

test('answers that are set aside count nowhere, even those that come later, and all come back', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'y', B: 'nn' })
  const [laptop, follower] = [copy(project), new Follower(project, undefined, logRevision(project))]
  await change(project, 'setAside', 'B')
  expect(follower.changes(project).map(({ verdict }) => verdict)).toEqual(['yes', null])
  expect(overallAgreement(project, { kind: 'paraphrase' }).items).toBe(0)
  expect(() => answer(project, 'B', '刺激', 'no')).toThrow('set aside')
  answerAll(laptop, { B: '--y' })
  expect(await merge(project, [laptop])).toMatchObject({ added: 1, annotators: [], setAside: ['B'] })
  await change(project, 'rename', 'B', 'C')
  expect(await answersBy(project)).toEqual({ A: 1, C: 0 })
  await change(project, 'bringBack', 'C')
  expect(stateOf(project).labels).toEqual(stateOf(laptop).labels)
})

test('copies that rename people differently agree after merging', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'yy', B: 'yn', C: 'n' })
  const other = copy(project)
  await change(project, 'join', 'A', 'B')
  await change(other, 'join', 'B', 'A')
  await change(other, 'rename', 'C', 'D')
  await change(project, 'setAside', 'C')
  await merge(project, [other])
  await merge(other, [project])
  expect(stateOf(other)).toEqual(stateOf(project))
  expect(Object.values(await answersBy(project))).toEqual([2, 0])
})

test('an imported table follows former names, and two names of one person do not overwrite each other', async () => {
  const { project, folder } = workspace()
  answerAll(project, { A: 'y', B: 'y' })
  await change(project, 'join', 'A', 'B')
  const file = folder.write(
    'more.csv',
    'n,c,v,form,verdict,annotator\n感動,を,与える,する,yes,A\n感動,を,与える,する,no,B\n',
  )
  await run(answerOperations.answers.add, project, { file })
  expect(conflictsOf(project)).toMatchObject([{ annotator: 'B', key: paraphrase('感動').key }])
})
