import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { instanceCounts } from '../../../main/features/training/counts'
import dataOperations from '../../../main/features/training/data/operations'
import { overviewOf } from '../../../main/features/training/overview'
import reviewOperations from '../../../main/features/training/review/operations'
import { placedInstances, statesIn } from '../../../main/features/training/state'
import { run, withProject } from '../../support/project'
import { workspace } from '../../support/team'
import { addRows, topicRows, unlabelled } from '../../support/topics'

const [{ data }, { review }] = [dataOperations, reviewOperations]

const lineOf = ({ word, domain, role, given }, state) => JSON.stringify([word, domain, role, given, state])

function expectSameAsOneByOne(project) {
  const stateOf = statesIn(project)
  const counted = instanceCounts(project).flatMap((each) =>
    Array<string>(each.count).fill(lineOf(each, each.state)),
  )
  expect(counted.sort()).toEqual(
    placedInstances(project)
      .map((each) => lineOf(each, stateOf(each)))
      .sort(),
  )
}

test('the counts follow decisions, labels, a lock and a removed file', async () => {
  const { project } = workspace()
  await addRows(project, topicRows({ count: 60, domain: 'chat', words: 2 }))
  await addRows(project, unlabelled(topicRows({ count: 30, domain: 'news', words: 2, seed: 1 })))
  expectSameAsOneByOne(project)

  const [first, second] = placedInstances(project)
  await run(review.decideOne, project, { key: first.key, verdict: 'relabel', to: 'other' })
  await run(review.decideOne, project, { key: second.key, verdict: 'misleading' })
  await run(data.lock, project)
  const queue = new Review(project, 'A', 'labelling:test')
  queue.answer([{ ...queue.view().item, verdict: 'label', value: 'food' }])
  expectSameAsOneByOne(project)
  expect(overviewOf(project)).toMatchObject({
    corrected: 1,
    forTraining: 59,
    roles: { test: { labelled: 1 } },
  })

  await run(data.remove, project, { file: overviewOf(project).files[0].id })
  expectSameAsOneByOne(project)
  expect(overviewOf(project)).toMatchObject({ size: 30, corrected: 0 })
})

test('the counts that a large project keeps give way to new instances and answers', async () => {
  const { project } = workspace()
  const reopened = () => withProject(project.path, overviewOf)
  await addRows(project, topicRows({ count: 20_001, domain: 'chat' }))
  expect((await reopened()).size).toBe(20_001)
  expect(project.setting('remembered instance-counts')).toBeDefined()

  await run(review.decideOne, project, { key: placedInstances(project)[0].key, verdict: 'misleading' })
  expect((await reopened()).forTraining).toBe(20_000)
  await addRows(project, topicRows({ count: 3, domain: 'chat', seed: 1 }))
  expect(await reopened()).toMatchObject({ size: 20_004, forTraining: 20_003 })
})
