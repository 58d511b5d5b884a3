import { expect, test } from 'vitest'
import { eventsOfAction, lastAction, recordAnswers, undoingEvents } from '../../main/core/log/record'
import { appendInBulk, unfinishedChange } from '../../main/core/log/staged'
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
