import { expect, test } from 'vitest'
import { addRun, listRuns, readBlob, retireRun, sweepRuns, writeBlob } from '../../main/core/runs'
import { emptyProject } from '../support/judgments'

const plan = { kind: 'example', settings: { size: 1 }, seed: 7, dataVersion: 'v1' }
const numbers = Float64Array.from({ length: 200_000 }, (_, index) => index / 3)

test('a run is hidden until it is whole, and then gives its data back', async () => {
  const project = emptyProject()
  const { id } = await addRun(project, plan, async (run) => {
    await writeBlob(project, run, 'numbers', numbers)
    await sweepRuns(project)
    expect(listRuns(project, 'example')).toEqual([])
    return { result: 'done' }
  })
  expect(listRuns(project, 'example')).toMatchObject([
    { settings: { size: 1 }, seed: 7, dataVersion: 'v1', result: 'done' },
  ])
  expect(Buffer.from(readBlob(project, id, 'numbers')).equals(Buffer.from(numbers.buffer))).toBe(true)

  retireRun(project, id)
  await sweepRuns(project)
  expect(project.count('SELECT count(*) FROM blobs')).toBe(0)
})

test('a run that fails leaves nothing', async () => {
  const project = emptyProject()
  const failing = addRun(project, plan, async (run) => {
    await writeBlob(project, run, 'numbers', numbers)
    throw new Error('out of luck')
  })
  await expect(failing).rejects.toThrow('out of luck')
  expect(['runs', 'blobs'].map((table) => project.count(`SELECT count(*) FROM ${table}`))).toEqual([0, 0])
})
