import { expect, test } from 'vitest'
import { recordAnswers } from '../../../main/core/log/record'
import { itemOf } from '../../../main/core/review/kinds'
import { getOrCreate } from '../../../main/engine/collections'
import { Packer, writeAssignmentFile } from '../../../main/features/team/assign/assignment-file'
import { exportedRows } from '../../../main/features/training/data/export'
import { allInstances } from '../../../main/features/training/data/instances'
import operations from '../../../main/features/training/review/operations'
import { cellText } from '../../../main/formats/table/table'
import { run } from '../../support/project'
import { merge, workspace } from '../../support/team'
import { addRows } from '../../support/topics'

const { review } = operations

async function withInstance() {
  const space = workspace()
  const { keys } = await addRows(space.project, [{ id: '1', text: '雨だ', label: 'given' }])
  /** A step is `WHO VERDICT [LABEL]`, and a name that ends in ! gives a ruling. */
  async function take(step: string, project = space.project) {
    const [who, verdict, to] = step.split(' ')
    const author = { annotator: who.replace('!', ''), adjudicates: who.endsWith('!') }
    const item = itemOf(project, { kind: 'instance', key: keys[0] })
    if (verdict === 'undo') await run(review.undo, project, author)
    else if (author.adjudicates || verdict === 'unsure')
      recordAnswers(project, author, [{ item, verdict, value: to }])
    else {
      const decision = exportedRows(project)[0].decision ?? 'none'
      await run(review.decideAll, project, { annotator: who, verdict, to, decision })
    }
  }
  return { ...space, take }
}

const outcomeIn = (project) =>
  exportedRows(project).map(({ label, weight }) => [label, weight].map(cellText).join(' '))[0]

test.each([
  ['A relabel x, A keep', 'x 1'],
  ['A relabel x, A downweight', 'x 0.1'],
  ['A relabel x, A misleading, A keep', 'x 1'],
  ['A relabel x, A downweight, A relabel y', 'y 1'],
  ['A relabel x, A downweight, A clear', 'given 1'],
  ['A relabel x, A unsure', 'given 1'],
  ['A relabel x, A downweight, A undo', 'x 1'],
  ['A relabel x, A downweight, A undo, A undo', 'given 1'],
  ['A relabel x, A downweight, A clear, A undo', 'x 0.1'],
  ['A relabel x, B keep', 'x 1'],
  ['A relabel x, B keep, B undo, A undo', 'given 1'],
  ['A relabel x, B relabel y, B clear', 'x 1'],
  ['A relabel x, J! downweight', 'x 0.1'],
  ['A relabel x, J! keep', 'given 1'],
  ['A relabel x, J! relabel y, J! downweight', 'y 0.1'],
])('fault: in one project, %s gives %s', async (steps, outcome) => {
  const { project, take } = await withInstance()
  for (const step of steps.split(', ')) await take(step)
  expect(outcomeIn(project)).toBe(outcome)
})

test.each([
  ['A relabel x, B keep', 'given 1'],
  ['A relabel x, B unsure', 'x 1'],
  ['A relabel x, B relabel y', 'given 1'],
  ['A relabel x, B relabel x, C keep, D misleading', 'x 1'],
  ['A relabel x, B keep, C keep', 'given 1'],
  ['A relabel x, A downweight, B relabel x, B downweight, C keep', 'x 0.1'],
  ['A relabel x, B keep, C keep, J! relabel x', 'x 1'],
])('in copies of their own, %s gives %s', async (steps, outcome) => {
  const { project, copy, take } = await withInstance()
  const copies = new Map()
  for (const step of steps.split(', '))
    await take(
      step,
      getOrCreate(copies, step[0], () => copy(project)),
    )
  await merge(project, [...copies.values()])
  expect(outcomeIn(project)).toBe(outcome)
})

test('decisions read from files are votes, whatever stood when they were read', async () => {
  const { project, folder, take } = await withInstance()
  await take('A relabel x')
  await run(review.mark, project, { file: folder.write('b.csv', 'id,decision\n1,keep\n'), annotator: 'B' })
  expect(outcomeIn(project)).toBe('given 1')
})

test("an assignment's file carries its annotator's correction, which a new one replaces", async () => {
  const { project, folder, open, take } = await withInstance()
  await take('A relabel x')
  const item = itemOf(project, { kind: 'instance', key: allInstances(project)[0].key })
  const path = folder.path('a.mekiki')
  const list = { name: 'round', purpose: 'assignment' as const, settings: {} }
  await writeAssignmentFile(
    project,
    path,
    {
      list,
      annotator: 'A',
      blind: true,
      items: [item],
      extras: new Set(),
    },
    new Packer(project),
  )
  const file = open(path)
  recordAnswers(file, { annotator: 'A' }, [{ item, verdict: 'relabel', value: 'y' }])
  await merge(project, [file])
  expect(outcomeIn(project)).toBe('y 1')
})

test.each([
  [{ to: ' ', word: '雨' }, /\bto\b/],
  [{ to: 'x' }, /of 2 words/],
  [{ word: '雨' }, /needs an analysis/],
  [{ to: 'x', word: '雨', shown: 3 }, /now selects 1 instances, not 3/],
])('fault: relabelling by filter with %j is refused', async (input, message) => {
  const { project } = workspace()
  await addRows(
    project,
    ['雨', '雪'].map((word) => ({ word, text: `${word}だ`, label: 'given' })),
  )
  await expect(run(review.decideAll, project, { verdict: 'relabel', ...input })).rejects.toThrow(message)
  expect(exportedRows(project)).toMatchObject([{ label: 'given' }, { label: 'given' }])
})
