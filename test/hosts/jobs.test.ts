import { readdirSync } from 'node:fs'
import { getPriority } from 'node:os'
import { expect, test, vi } from 'vitest'
import { range } from '../../main/engine/collections'
import { JobRunner } from '../../main/hosts/api/jobs'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { scratch } from '../support/vitest'

test('fault: an export of 50,000 rows shows progress, and cancelling it leaves no file', async () => {
  const folder = scratch()
  const project = folder.path('p.mekiki')
  const rows = range(50_000).map((i) => ({ n: `名詞${i}`, c: 'を', v: '行う', form: 'する', verdict: 'yes' }))
  mekikiJson(['judgments', 'add', project, '-', '--annotator', 'A'], toJsonLines(rows))
  const exports = scratch()
  const server = await serveProject(project)
  const exportTo = (name: string) =>
    server.mutate('answers.export', { file: exports.path(name), kinds: ['paraphrase'] })
  try {
    const cancelled = await exportTo('cancelled.xlsx')
    const progress = async () => (await server.mutate('jobs.watch', { seen: '' })).jobs[0]?.fraction
    expect(await vi.waitUntil(progress, { timeout: 60_000, interval: 20 })).toBeGreaterThan(0)
    await server.mutate('jobs.cancel', cancelled)
    expect(await server.outcomeOf(cancelled)).toEqual({ state: 'cancelled' })
    expect(await server.outcomeOf(await exportTo('whole.csv'))).toMatchObject({
      output: { exported: 50_000 },
    })
    expect(await server.outcomeOf(await exportTo('missing/x.csv'))).toMatchObject({
      state: 'failed',
      error: { en: expect.stringContaining('x.csv: no such file or folder') },
    })
    expect(readdirSync(exports.root)).toEqual(['whole.csv'])
  } finally {
    await server.stop()
  }
})

test('fault: a job runs at a priority that busy programs cannot starve', async () => {
  const jobs = new JobRunner()
  jobs.start(
    { en: 'Sweep', ja: '片付け' },
    { name: ['projects', 'sweep'], input: {}, projectPath: undefined },
  )
  const [{ child }] = jobs['running'].values()
  const priority = getPriority(child.pid)
  await jobs.stop()
  expect(priority - getPriority()).toBeLessThan(5)
})

test('fault: a job never runs beside itself: the same order joins it, and another waits its turn', async () => {
  const jobs = new JobRunner()
  const start = (input: object) =>
    jobs.start({ en: 'Study', ja: '実験' }, { name: ['ranking', 'study'], input, projectPath: undefined }).job
  try {
    const long = start({ repeats: 100, seed: 1 })
    expect(start({ seed: 1, repeats: 100 })).toBe(long)
    const short = start({ repeats: 1, bins: [20], sigmas: [] })
    await vi.waitUntil(() => jobs.statuses(undefined)[0].fraction, { timeout: 60_000 })
    expect(jobs.statuses(undefined)[1].stage.en).toMatch(/^Waiting/)
    jobs.cancel(long)
    expect(await jobs.outcome(short)).toMatchObject({ state: 'done' })
  } finally {
    await jobs.stop()
  }
})

test('fault: an order that follows a change does not join the job that began before it', async () => {
  const jobs = new JobRunner()
  const order = { name: ['ranking', 'study'], input: { repeats: 100 }, projectPath: undefined }
  const study = () => jobs.start({ en: 'Study', ja: '実験' }, order).job
  try {
    const first = study()
    await vi.waitUntil(() => jobs.statuses(undefined)[0].fraction, { timeout: 60_000 })
    jobs.noteChange(undefined)
    const second = study()
    expect(second).not.toBe(first)
    // One that has not begun will see this change too.
    jobs.noteChange(undefined)
    expect(study()).toBe(second)
  } finally {
    await jobs.stop()
  }
})
