import { expect, test } from 'vitest'
import { freezeGold } from '../../main/core/freeze'
import { findGold, goldLabels, goldVersions } from '../../main/core/gold'
import { appendEvents } from '../../main/core/log/events'
import { eventsOfAction, lastAction, recordAnswers, undoingEvents } from '../../main/core/log/record'
import { appendInBulk, unfinishedChange } from '../../main/core/log/staged'
import { summaryOfLog } from '../../main/core/log/summary'
import { range } from '../../main/engine/collections'
import { emptyProject, paraphrase } from '../support/judgments'
import { openProject, withProject } from '../support/project'

const SIZE = 5000
const A = { annotator: 'A', queue: 'marks' }
const many = (project) =>
  eventsOfAction(
    project,
    A,
    range(SIZE).map((i) => ({ item: paraphrase(`名詞${i}`), verdict: 'yes' })),
  )
const answersIn = (project) => project.count('SELECT count(*) FROM answers')

test('a failure before the last step is staged leaves nothing', async () => {
  const project = emptyProject()
  function* failing() {
    yield* many(project)
    throw new Error('a bad row')
  }
  await expect(appendInBulk(project, failing())).rejects.toThrow('a bad row')
  expect([answersIn(project), project.count('SELECT count(*) FROM blobs')]).toEqual([0, 0])
})

test('one that stops half written is completed by whoever opens the project next', async () => {
  const project = emptyProject()
  function stopHalfway({ fraction }) {
    if (fraction > 0.9) throw new Error('stopped')
  }
  await expect(appendInBulk(project, many(project), stopHalfway)).rejects.toThrow('stopped')
  expect(answersIn(project)).toBeLessThan(SIZE)
  expect(await withProject(project.path, answersIn)).toBe(SIZE)
  expect([unfinishedChange(project), project.count('SELECT count(*) FROM runs')]).toEqual([undefined, 0])
})

test('someone else can answer while it is written, and undo takes back only its own', async () => {
  const project = emptyProject()
  const other = openProject(project.path)
  const seen: number[] = []
  const judging = setInterval(() => {
    recordAnswers(other, { annotator: 'B' }, [{ item: paraphrase(`名詞${seen.length}`), verdict: 'no' }])
    seen.push(other.count("SELECT count(*) FROM answers WHERE annotator = 'A'"))
  }, 20)
  expect(await appendInBulk(project, many(project))).toBe(SIZE)
  clearInterval(judging)
  other.close()
  expect(seen.some((answers) => answers > 0 && answers < SIZE)).toBe(true)
  expect(await appendInBulk(project, undoingEvents(project, lastAction(project, A)))).toBe(SIZE)
  expect(answersIn(project)).toBe(seen.length)
})

test('an item that comes twice in one change is derived from all its events', async () => {
  const project = emptyProject()
  const item = paraphrase('影響')
  const made = [
    ['A', 'yes'],
    ['B', 'no'],
    ['C', 'no'],
  ].flatMap(([annotator, verdict]) => [...eventsOfAction(project, { annotator }, [{ item, verdict }])])
  await appendInBulk(project, made)
  expect(project.all('SELECT verdict, basis, dispute, changed FROM items')).toEqual([
    { verdict: 'no', basis: 'majority', dispute: 'open', changed: 3 },
  ])
  expect(answersIn(project)).toBe(3)
})

test('writing many at once gives the rows that writing them singly does', async () => {
  const [singly, atOnce] = [emptyProject(), emptyProject()]
  const answers = range(333).map((i) => ({
    item: paraphrase(`名詞${i % 200}`),
    verdict: i % 7 === 0 ? 'no' : 'yes',
    comment: i % 50 === 0 ? `"${i}"` : undefined,
    prediction: i % 3 === 0 ? { verdict: 'yes', score: i / 333 } : null,
  }))
  const made = [...eventsOfAction(singly, A, answers)]
  await appendInBulk(atOnce, made)
  singly.transaction(() => made.forEach((each) => appendEvents(singly, each)))
  for (const table of ['items', 'events', 'answers'])
    expect(atOnce.all(`SELECT * FROM ${table}`)).toEqual(singly.all(`SELECT * FROM ${table}`))
  expect(atOnce.all('PRAGMA foreign_key_check')).toEqual([])
  expect(atOnce.get('SELECT * FROM pragma_foreign_keys, pragma_synchronous')).toEqual({
    foreign_keys: 1,
    synchronous: 2,
  })
})

test('a freeze that stops halfway shows no version until the next opening completes it', async () => {
  const project = emptyProject()
  await appendInBulk(project, many(project))
  function stopHalfway({ fraction }) {
    if (fraction > 0.5) throw new Error('stopped')
  }
  await expect(freezeGold(project, 'v1', { kind: 'paraphrase' }, 'mean', stopHalfway)).rejects.toThrow(
    'stopped',
  )
  expect(goldVersions(project)).toEqual([])
  expect(await withProject(project.path, (again) => goldLabels(again, findGold(again).id).length)).toBe(SIZE)
})

test('the summary of the log that a large change saves is carried on from', async () => {
  const project = emptyProject()
  const answers = range(21_000).map((i) => ({
    item: paraphrase(`名詞${i}`),
    verdict: 'yes',
    answeredAt: `2020-01-01T0${i < 20_500 ? 1 : 2}:00:00.000Z`,
  }))
  await appendInBulk(project, eventsOfAction(project, A, answers))
  expect(project.setting('log-summary')).toMatchObject({ upTo: 21_000 })
  recordAnswers(project, { annotator: 'B' }, [answers[0]])
  expect(await withProject(project.path, summaryOfLog)).toMatchObject({
    names: ['A', 'B'],
    hours: [
      { hour: '2020-01-01T01', answers: 20_501 },
      { hour: '2020-01-01T02', answers: 500 },
    ],
  })
})
