// Kills Mekiki at random moments. MEKIKI_KILLS=200 is the full run; the default is a short one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { openDatabase } from '../../main/core/sqlite'
import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'
import { MEKIKI, mekikiJson } from '../support/cli'
import { paraphrase } from '../support/judgments'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { scratch } from '../support/vitest'

const KILLS_EACH = Math.ceil(Number(process.env.MEKIKI_KILLS ?? 12) / 4)
const options = { timeout: 60_000 * (KILLS_EACH + 1) }
const ANSWERS = 5000
const random = seededRandom(1)

/** Also checks the file's integrity. */
function valueIn(path: string, sql: string) {
  const database = openDatabase(path)
  try {
    expect(database.pragma('integrity_check', { simple: true })).toBe('ok')
    expect(database.pragma('foreign_key_check')).toEqual([])
    return database.prepare(sql).pluck().get()
  } finally {
    database.close()
  }
}

const answersOf = (path: string, annotator: string) =>
  valueIn(path, `SELECT count(*) FROM answers WHERE annotator = '${annotator}'`)

function addAnswers(path: string, annotator: string) {
  const rows = range(ANSWERS).map((i) => ({
    n: `名詞${i}`,
    c: 'を',
    v: '行う',
    form: 'する',
    verdict: 'yes',
  }))
  mekikiJson(['judgments', 'add', path, '-', '--annotator', annotator], toJsonLines(rows))
}

/** Runs the command once to learn how long it takes, then on fresh copies, each killed within that time. */
async function* killedCopies(
  folder,
  argumentsFor: (project: string) => string[],
  { isReadyOnOutput = false } = {},
) {
  let duration: number
  for (const round of range(KILLS_EACH + 1)) {
    const project = folder.path(`${round}.mekiki`)
    copyFileSync(folder.path('base.mekiki'), project)
    const child = spawn(process.execPath, argumentsFor(project), {
      env: { ...process.env, TMPDIR: folder.root },
    })
    const ended = once(child, 'close')
    if (isReadyOnOutput) await once(child.stdout, 'data')
    const start = performance.now()
    if (round === 0) {
      const [status] = await ended
      if (status !== 0) throw new Error(`the command failed with ${status}`)
      duration = performance.now() - start
      continue
    }
    // The first part of a command only loads code.
    await sleep(duration * (isReadyOnOutput ? random() : 0.3 + 0.7 * random()))
    child.kill('SIGKILL')
    await ended
    yield project
  }
}

function folderWithAnswers() {
  const folder = scratch()
  addAnswers(folder.path('base.mekiki'), 'A')
  return folder
}

test('while judging, every acknowledged answer survives', options, async () => {
  const project = scratch().path('p.mekiki')
  const acknowledged = new Set<string>()
  for (const round of range(KILLS_EACH)) {
    const server = await serveProject(project)
    async function judge() {
      const item = paraphrase(`名詞${round}-${acknowledged.size}`)
      await server.mutate('review.answer', {
        queue: 'learn',
        show: item,
        answers: [{ ...item, verdict: 'yes' }],
      })
      acknowledged.add(item.key)
    }
    await judge()
    const killing = sleep(300 * random()).then(() => server.stop('SIGKILL'))
    await expect(async () => {
      for (;;) await judge()
    }).rejects.toThrow()
    await killing
    const saved = new Set(
      JSON.parse(valueIn(project, 'SELECT json_group_array(key) FROM answers JOIN items ON id = item')),
    )
    expect([...acknowledged].filter((key) => !saved.has(key))).toEqual([])
  }
})

test('while importing, whole files are kept, and importing again finishes the work', options, async () => {
  const folder = folderWithAnswers()
  const LINES = 4000
  for (const file of range(8)) {
    folder.write(
      `texts/${file}.txt`,
      range(LINES)
        .map((line) => `第${file}班は${line}回目の調査を行った。\n`)
        .join(''),
    )
  }
  const importing = (project: string) => ['corpus', 'add', project, folder.path('texts')]
  const countIn = (project: string) => mekikiJson(['candidates', project])[0]?.count ?? 0
  for await (const project of killedCopies(folder, (path) => [MEKIKI, ...importing(path)])) {
    expect([answersOf(project, 'A'), countIn(project) % LINES]).toEqual([ANSWERS, 0])
    mekikiJson(importing(project))
    expect(countIn(project)).toBe(8 * LINES)
  }
})

test('while merging, the other file is taken whole or not at all', options, async () => {
  const folder = folderWithAnswers()
  const other = folder.path('other.mekiki')
  copyFileSync(folder.path('base.mekiki'), other)
  addAnswers(other, 'B')
  for await (const project of killedCopies(folder, (path) => [MEKIKI, 'merge', path, other])) {
    // Any command completes a merge that was committed.
    mekikiJson(['gold', 'list', project])
    expect(answersOf(project, 'A')).toBe(ANSWERS)
    expect([0, ANSWERS]).toContain(answersOf(project, 'B'))
  }
})

test('while migrating, the file is in the old format or the new', options, async () => {
  const migrating = (path: string) => ['--import', 'tsx', 'test/support/migrate.ts', path]
  const folder = folderWithAnswers()
  const version = valueIn(folder.path('base.mekiki'), 'PRAGMA user_version')
  for await (const project of killedCopies(folder, migrating, { isReadyOnOutput: true })) {
    const steps = valueIn(project, 'PRAGMA user_version') - version
    expect([answersOf(project, 'A'), valueIn(project, 'SELECT count(guideline) FROM events')]).toEqual([
      ANSWERS,
      steps * ANSWERS,
    ])
  }
})
