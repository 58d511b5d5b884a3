// What people and sync tools do to a project's file while it is open, or after its program was killed.
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { saveCopy } from '../../main/core/backups'
import { answersOfKind } from '../../main/core/log/answers'
import operations from '../../main/core/operations'
import { range } from '../../main/engine/collections'
import { openProject, readProject, run, withProject } from '../support/project'
import { serveProject } from '../support/server'
import { answer, merge, paraphrase, workspace } from '../support/team'

function answerMany(project, count: number, annotator = 'A') {
  for (const i of range(count)) answer(project, annotator, `名詞${i}`, 'yes')
}

const answersIn = (path: string) =>
  readProject(path, (project) => {
    expect(project.value('PRAGMA integrity_check')).toBe('ok')
    return project.count('SELECT count(*) FROM answers')
  })

/** Leaves `p.mekiki` as a kill does that comes while a reader keeps 20 of its 23 answers in the journal. */
function crashed() {
  const { folder, project, copy } = workspace()
  const supervisor = copy(project)
  const [path, backup, older] = ['p', 'backup', 'older'].map((name) => folder.path(`${name}.mekiki`))
  answerMany(project, 2, 'B')
  project.checkpoint()
  copyFileSync(project.path, older)
  answerMany(project, 3, 'B')
  project.checkpoint()
  saveCopy(project, backup)
  answerMany(project, 20)
  for (const suffix of ['', '-wal', '-shm']) copyFileSync(project.path + suffix, path + suffix)
  return { folder, path, backup, older, supervisor }
}

test.each<[string, (files: ReturnType<typeof crashed>) => unknown, number]>([
  [
    'a restored backup',
    ({ backup, path }) => run(operations.projects.restore, undefined, { backup, path }),
    3,
  ],
  ['a new project', ({ path }) => run(operations.projects.create, undefined, { path }), 0],
  ['a backup copied by hand', ({ backup, path }) => copyFileSync(backup, path), 3],
  ['an older copy', ({ older, path }) => copyFileSync(older, path), 2],
])("a killed project's journal stays its own when %s takes its name", async (_what, replace, held) => {
  const files = crashed()
  const aside = files.folder.path('aside.mekiki')
  renameSync(files.path, aside)
  await replace(files)
  expect(await answersIn(files.path)).toBe(held)
  expect(await answersIn(aside)).toBe(23)
  expect(readdirSync(files.folder.root).filter((name) => /^(p|aside)\.mekiki./.test(name))).toEqual([])
})

test('a killed project that is renamed, answered in and renamed back has every answer', async () => {
  const { folder, path } = crashed()
  renameSync(path, folder.path('q.mekiki'))
  await withProject(folder.path('q.mekiki'), (project) => answerMany(project, 5, 'C'))
  renameSync(folder.path('q.mekiki'), path)
  expect(await answersIn(path)).toBe(28)
})

test.each([
  ['through a link', symlinkSync],
  ['after it was renamed', renameSync],
])("a killed annotator's file is merged whole %s", async (_how, rename) => {
  const { folder, path, supervisor } = crashed()
  rename(path, folder.path('returned.mekiki'))
  expect(await merge(supervisor, [{ path: folder.path('returned.mekiki') }])).toMatchObject({ added: 23 })
})

test('a long listing is of one moment, and keeps no new answer out of the file', () => {
  const { project, open } = workspace()
  project.transaction(() => answerMany(project, 2500))
  const listing = answersOfKind(open(project.path), 'paraphrase')
  const first = listing.next().value
  for (const noun of ['名詞0', '名詞2499']) answer(project, 'A', noun, 'no')
  expect(project.checkpoint()).toBe(true)
  expect([first, ...listing].map(({ verdict }) => verdict)).toEqual(Array(2500).fill('yes'))
})

async function served() {
  const { folder, project } = workspace()
  const [path, other] = [folder.path('p.mekiki'), folder.path('other.mekiki')]
  answerMany(project, 40, 'B')
  saveCopy(project, other)
  const server = await serveProject(path)
  onTestFinished(() => server.stop())
  let given = 0
  async function judge(count = 1) {
    for (const _ of range(count)) {
      const item = paraphrase(`名詞${given++}`)
      await server.mutate('review.answer', {
        queue: 'learn',
        show: item,
        answers: [{ ...item, verdict: 'yes' }],
      })
    }
  }
  await judge(5)
  return { folder, path, other, server, judge }
}

test('a plain copy has every acknowledged answer, at once or as soon as a reader lets it', async () => {
  const { folder, path, judge } = await served()
  let copies = 0
  function copied() {
    copyFileSync(path, folder.path(`copy${++copies}.mekiki`))
    return answersIn(folder.path(`copy${copies}.mekiki`))
  }
  expect(await copied()).toBe(5)
  // A sync tool or a virus scanner may change the file's time and nothing else.
  utimesSync(path, 1, 1)
  const reader = openProject(path)
  reader.database.exec('BEGIN; SELECT * FROM answers')
  await judge(3)
  reader.close()
  await vi.waitFor(async () => expect(await copied()).toBe(8))
})

test.each<[string, (path: string, other: string) => void]>([
  ['replaced', (path, other) => renameSync(other, path)],
  ['deleted', (path) => rmSync(path)],
  ['renamed', (path, other) => renameSync(path, other)],
])(
  'once a served project is %s, the next answer says so, and a copy has all the earlier ones',
  async (how, act) => {
    const { folder, path, other, server, judge } = await served()
    act(path, other)
    await expect(judge()).rejects.toThrow(/has gone.*save a copy/)
    await expect(server.mutate('projects.sweep', {})).rejects.toThrow('has gone')
    const ticket = await server.mutate('projects.copy', { path: folder.path('saved.mekiki') })
    expect(await server.outcomeOf(ticket)).toMatchObject({ state: 'done' })
    await server.stop()
    expect(await answersIn(folder.path('saved.mekiki'))).toBe(5)
    const found = await Promise.all([path, other].map(async (file) => existsSync(file) && answersIn(file)))
    expect(found).toEqual({ replaced: [40, false], deleted: [false, 40], renamed: [false, 5] }[how])
  },
)

test('a file written over a served project is left whole, and can be opened in its place', async () => {
  const { path, other, server, judge } = await served()
  await server.query('answers.counts')
  copyFileSync(other, path)
  await expect(judge()).rejects.toThrow('written over')
  expect(readFileSync(path).equals(readFileSync(other))).toBe(true)
  await server.mutate('projects.open')
  await judge()
  expect(await server.query('answers.counts')).toMatchObject([{ answers: 41 }])
  await server.stop()
  expect(await answersIn(path)).toBe(41)
})

test('a served project that is renamed and renamed back goes on, unless it was changed meanwhile', async () => {
  const { folder, path, server, judge } = await served()
  const renamed = folder.path('q.mekiki')
  renameSync(path, renamed)
  await expect(judge()).rejects.toThrow('has gone')
  renameSync(renamed, path)
  await judge()
  renameSync(path, renamed)
  await withProject(renamed, (project) => answerMany(project, 30, 'C'))
  renameSync(renamed, path)
  await expect(judge()).rejects.toThrow('has gone')
  await server.stop()
  expect(await answersIn(path)).toBe(36)
})
