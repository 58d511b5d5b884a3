import { expect, onTestFinished, test, vi } from 'vitest'
import { addRun, listRuns, readBlob, retireRun, sweepRuns, writeBlob } from '../../main/core/runs'
import { emptyProject } from '../support/judgments'
import { withProject } from '../support/project'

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

const stagedWhile = (project, meanwhile: (run: number) => Promise<unknown>) =>
  addRun(project, plan, async (run) => {
    await writeBlob(project, run, 'first', numbers)
    await meanwhile(run)
    return { result: 'done' }
  })

test('another program, whatever its host or process id, leaves a run that is being written alone', async () => {
  const project = emptyProject()
  const { id } = await stagedWhile(project, () =>
    withProject(project.path, (other) => addRun(other, { ...plan, kind: 'other' }, () => ({ result: null }))),
  )
  expect(readBlob(project, id, 'first').byteLength).toBe(numbers.byteLength)
})

test.each(['lapses', 'is revoked'].flatMap((how) => [true, false].map((writesOn) => ({ how, writesOn }))))(
  'a run whose lease $how is never published in part (writing on: $writesOn)',
  async ({ how, writesOn }) => {
    const project = emptyProject()
    onTestFinished(() => void vi.useRealTimers())
    const staging = stagedWhile(project, async (run) => {
      if (how === 'lapses') vi.setSystemTime(Date.now() + 3_600_000)
      await withProject(project.path, (other) =>
        sweepRuns(other, how === 'lapses' ? undefined : project.leaseHolder),
      )
      if (writesOn) await writeBlob(project, run, 'second', numbers)
    })
    await expect(staging).rejects.toThrow('nothing of it was saved')
    expect(['runs', 'blobs'].map((table) => project.count(`SELECT count(*) FROM ${table}`))).toEqual([0, 0])
  },
)
