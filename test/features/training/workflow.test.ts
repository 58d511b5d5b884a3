import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import dataOperations from '../../../main/features/training/data/operations'
import modelOperations from '../../../main/features/training/models/operations'
import reviewOperations from '../../../main/features/training/review/operations'
import workflow from '../../../main/features/training/workflow'
import { run } from '../../support/project'
import { workspace } from '../../support/team'
import { addRows, topicRows, unlabelled } from '../../support/topics'

const [{ data }, { models }, { review }] = [dataOperations, modelOperations, reviewOperations]
const SOURCE = topicRows({ count: 120, domain: 'chat', wrong: 0.1 })

test('the next step leads from a file to publishing, and an unsure suspect is not asked for again', async () => {
  const { project } = workspace()
  const standing = () => workflow.standing(project)
  const left = () => standing().figures.find(({ title }) => title.en === 'Suspects to review').value
  expect(standing().next.screen).toBe('instances')
  await addRows(project, SOURCE)
  expect([standing().next.command, left()]).toEqual(['instances analyse', null])
  await run(models.analyse, project)

  const flagged = left()
  const queue = new Review(project, 'A', 'suspects:mislabelled')
  queue.answer([{ ...queue.view().item, verdict: 'unsure' }])
  expect([standing().next.screen, left()]).toEqual(['review', flagged - 1])
  await run(review.decideAll, project, { reason: 'mislabelled', verdict: 'relabel', annotator: 'A' })
  expect([standing().next.screen, left()]).toEqual(['runs', 0])

  await run(models.evaluate, project)
  expect(standing().next.screen).toBe('publish')
  expect(standing().figures.at(-1).title.en).toMatch(/^Accuracy/)
})

test('with no labels at all, the steps are to lock a test set and to label it', async () => {
  const { project } = workspace()
  await addRows(project, unlabelled(SOURCE))
  expect(workflow.standing(project).next.command).toBe('instances lock')
  await run(data.lock, project)
  expect(workflow.standing(project).next.title.en).toBe('Label the test set')
})

test('a table tells unsure and disputed rows from those that no one has answered', async () => {
  const { project } = workspace()
  await addRows(project, SOURCE)
  const rowsOf = async (filter = {}) =>
    (await run(review.table, project, { sort: 'added', limit: 3, ...filter })).rows
  const [unsure, disputed] = await rowsOf()
  await run(models.analyse, project)
  const answer = (name, { key }, verdict) =>
    new Review(project, name, 'suspects:all').answer([{ kind: 'instance', key, verdict }])
  answer('A', unsure, 'unsure')
  answer('A', disputed, 'keep')
  answer('B', disputed, 'misleading')

  expect((await rowsOf()).map(({ question }) => question.verdict)).toEqual(['unsure', 'disputed', null])
  expect(await rowsOf({ decision: 'unsure' })).toMatchObject([{ id: unsure.id }])
  expect(await rowsOf({ decision: 'disputed' })).toMatchObject([{ id: disputed.id }])
})
