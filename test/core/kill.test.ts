// Kills Mekiki at random moments. MEKIKI_KILLS=1000 is the full run; the default is a short one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import answering from '../../main/core/answers/operations'
import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'
import corpus from '../../main/features/corpus/operations'
import { MEKIKI } from '../support/cli'
import { paraphrase } from '../support/judgments'
import { run, withProject } from '../support/project'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { scratch } from '../support/vitest'

const KILLS_EACH = Math.ceil(Number(process.env.MEKIKI_KILLS ?? 10) / 5)
const options = { timeout: 60_000 * (KILLS_EACH + 1) }
const ANSWERS = 1500
const random = seededRandom(1)

/** Opens the project as the next command would, half the time after renaming it away from its journal. */
async function valuesIn(path: string, ...queries: string[]) {
  const name = random() < 0.5 ? path : path.replace(/\.mekiki$/, '-renamed.mekiki')
  renameSync(path, name)
  const values = await withProject(name, (project) => {
    expect([project.value('PRAGMA integrity_check'), project.all('PRAGMA foreign_key_check')]).toEqual([
      'ok',
      [],
    ])
    return queries.map((sql) => project.value(sql))
  })
  renameSync(name, path)
  return values
}

const answersOf = (annotator: string) => `SELECT count(*) FROM answers WHERE annotator = '${annotator}'`
const SENTENCES = `SELECT total(sentences) FROM corpus_sources
  WHERE NOT removed AND run IN (SELECT id FROM runs WHERE published)`

function addAnswers(folder, name: string, annotator: string) {
  const rows = range(ANSWERS).map((i) => ({
    n: `名詞${i}`,
    c: 'を',
    v: '行う',
    form: 'する',
    verdict: 'yes',
  }))
  const file = folder.write('answers.jsonl', toJsonLines(rows))
  return run(answering.answers.add, folder.path(name), { file, annotator })
}

/** Runs the command on fresh copies of base.mekiki, and kills each at a random moment after it has opened the copy. */
async function* killedCopies(folder, argumentsFor: (project: string) => string[]) {
  let duration = Infinity
  for (let [round, kills] = [0, 0]; kills < KILLS_EACH; round++) {
    const project = folder.path(`copy${round}.mekiki`)
    copyFileSync(folder.path('base.mekiki'), project)
    const env = { ...process.env, TMPDIR: folder.root, MEKIKI_HOME: folder.path('copy-home') }
    const child = spawn(process.execPath, [MEKIKI, ...argumentsFor(project)], { env })
    const ended = once(child, 'exit')
    while (!existsSync(`${project}-wal`) && child.exitCode === null) await sleep(2)
    const start = performance.now()
    const timer =
      duration < Infinity ? setTimeout(() => child.kill('SIGKILL'), duration * random()) : undefined
    const [status] = await ended
    clearTimeout(timer)
    if (status === null) {
      kills++
      // Or a run that was quick by chance would keep all later kills early.
      duration *= 1.02
      yield project
    } else {
      // One that ends first is no kill, but tells how long the work takes.
      if (status !== 0) throw new Error(`the command failed with ${status}`)
      duration = performance.now() - start
    }
    for (const name of readdirSync(folder.root).filter((each) => each.startsWith('copy')))
      rmSync(folder.path(name), { recursive: true, force: true })
  }
}

async function folderWithAnswers() {
  const folder = scratch()
  await addAnswers(folder, 'base.mekiki', 'A')
  return folder
}

const LINES = 1000
const writeTexts = (folder) =>
  range(3).map((file) =>
    folder.write(
      `${file}.txt`,
      range(LINES)
        .map((line) => `第${file}班は${line}回目の調査を行った。\n`)
        .join(''),
    ),
  )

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
    const killing = sleep(100 * random()).then(() => server.stop('SIGKILL'))
    await expect(async () => {
      for (;;) await judge()
    }).rejects.toThrow('fetch failed')
    await killing
    const [keys] = await valuesIn(
      project,
      'SELECT json_group_array(key) FROM answers JOIN items ON id = item',
    )
    const saved = new Set(JSON.parse(keys))
    expect([...acknowledged].filter((key) => !saved.has(key))).toEqual([])
  }
})

test('while importing, whole files are kept, and importing again finishes the work', options, async () => {
  const folder = await folderWithAnswers()
  const files = writeTexts(folder)
  for await (const project of killedCopies(folder, (path) => ['corpus', 'add', path, ...files])) {
    const [answers, sentences] = await valuesIn(project, answersOf('A'), SENTENCES)
    expect([answers, sentences % LINES]).toEqual([ANSWERS, 0])
    await run(corpus.add, project, { files })
    expect(await valuesIn(project, SENTENCES)).toEqual([files.length * LINES])
  }
})

test('while removing a source, it goes whole or stays whole', options, async () => {
  const folder = await folderWithAnswers()
  const files = writeTexts(folder)
  await run(corpus.add, folder.path('base.mekiki'), { files })
  for await (const project of killedCopies(folder, (path) => ['corpus', 'remove', path, files[0]])) {
    const [answers, sentences] = await valuesIn(project, answersOf('A'), SENTENCES)
    expect([answers, [2 * LINES, 3 * LINES].includes(sentences)]).toEqual([ANSWERS, true])
  }
})

test('while merging, the other file is taken whole or not at all', options, async () => {
  const folder = await folderWithAnswers()
  copyFileSync(folder.path('base.mekiki'), folder.path('other.mekiki'))
  await addAnswers(folder, 'other.mekiki', 'B')
  for await (const project of killedCopies(folder, (path) => ['merge', path, folder.path('other.mekiki')])) {
    const [ours, theirs] = await valuesIn(project, answersOf('A'), answersOf('B'))
    expect([ours, [0, ANSWERS].includes(theirs)]).toEqual([ANSWERS, true])
  }
})

test(
  'while upgrading a released format, the project ends as if it had not been stopped',
  options,
  async () => {
    const folder = scratch()
    const released = gunzipSync(readFileSync('test/core/released/format-2.mekiki.gz'))
    folder.write('base.mekiki', released)
    const events = 'SELECT group_concat(id) FROM events'
    const whole = await valuesIn(folder.write('whole.mekiki', released), events)
    for await (const project of killedCopies(folder, (path) => ['gold', 'list', path]))
      expect(await valuesIn(project, events)).toEqual(whole)
  },
)
