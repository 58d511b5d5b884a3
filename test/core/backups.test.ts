import { readdirSync, readFileSync, renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { backUp, saveCopy } from '../../main/core/backups'
import operations from '../../main/core/operations'
import { range } from '../../main/engine/collections'
import corpus from '../../main/features/corpus/operations'
import assigning from '../../main/features/team/assign/operations'
import training from '../../main/features/training/data/operations'
import models from '../../main/features/training/models/operations'
import { overviewOf } from '../../main/features/training/overview'
import { readProject, run } from '../support/project'
import { toJsonLines } from '../support/scratch'
import { answer, merge, workspace } from '../support/team'
import { topicRows } from '../support/topics'

async function backupsOf(path: string) {
  const { id, assignee } = await run(operations.projects.summary, path)
  return run(operations.projects.backups, undefined, { path, id, assignee })
}

test('a backup that was asked for outlives any number of merges, each of which names its files', async () => {
  const { project, copy } = workspace()
  const other = copy(project)
  await run(operations.projects.copy, project)
  for (const round of range(12)) {
    answer(other, 'B', `名詞${round}`, 'yes')
    await merge(project, [other])
  }
  expect((await backupsOf(project.path)).map(({ reason, merged }) => `${reason} ${merged}`)).toEqual([
    ...Array(10).fill('merge 1.mekiki'),
    'manual null',
  ])
})

test("a copy and an annotator's file list their own backups only, and a file that moves keeps its own", async () => {
  const { folder, project, copy, open } = workspace()
  await run(corpus.add, project, { files: [folder.write('a.txt', '雨が日程に影響を与えた。\n')] })
  const plan = { annotators: ['A', 'B'], queue: 'learn', size: 1, overlap: 1, folder: folder.path('out') }
  await run(assigning.assignments.write, project, plan)
  const assigned = readdirSync(folder.path('out')).map((name) => open(folder.path(`out/${name}`)))
  const files = [project, copy(project), ...assigned]
  const made = files.map((file) => backUp(file, 'manual'))
  const listed = async (path: string) => (await backupsOf(path)).map((backup) => backup.path)
  for (const [at, file] of files.entries()) expect(await listed(file.path)).toEqual([made[at]])

  project.close()
  renameSync(project.path, folder.path('moved.mekiki'))
  expect([await listed(folder.path('moved.mekiki')), await listed(assigned[0].path)]).toEqual([
    [made[0]],
    [made[2]],
  ])
})

const SECRET = '極秘'
const holdsSecret = (path: string) =>
  (['utf8', 'utf16le'] as const).some((encoding) => readFileSync(path).includes(SECRET, 0, encoding))

const addInstances = (project, folder, name: string, rows: object[]) =>
  run(training.data.add, project, { file: folder.write(name, toJsonLines(rows)) })

test.each<[string, (project, folder) => Promise<() => Promise<unknown>>]>([
  [
    'a source',
    async (project, folder) => {
      const text = (who: string) =>
        range(600)
          .map((i) => `${who}が第${i}回の${who}の調査を行い、${who}を守った。\n`)
          .join('')
      const paths = [folder.write('kept.txt', text('市長')), folder.write('secret.txt', text(SECRET))]
      await run(corpus.add, project, { files: paths })
      return () => run(corpus.remove, project, { sources: [paths[1]] })
    },
  ],
  [
    'a file of instances',
    async (project, folder) => {
      const rows = topicRows({ count: 150, domain: 'news', seed: 1 })
      await addInstances(project, folder, 'a.jsonl', topicRows({ count: 150, domain: 'chat' }))
      await addInstances(
        project,
        folder,
        'b.jsonl',
        rows.map((row) => ({ ...row, text: `${SECRET}の${row.text}` })),
      )
      await run(training.data.chooseDomains, project, { target: 'news' })
      await run(training.data.lock, project)
      await run(models.models.analyse, project)
      await run(models.models.evaluate, project)
      return () => run(training.data.remove, project, { file: overviewOf(project).files.at(-1).id })
    },
  ],
  [
    'the thesaurus',
    async (project, folder) => {
      const lines = range(3000).map((i) => `${SECRET}${i}\t1.${1000 + i}\n`)
      await run(training.data.addThesaurus, project, { file: folder.write('words.tsv', lines.join('')) })
      return () => run(training.data.removeThesaurus, project)
    },
  ],
])('once %s is removed, its text is in no file, and no answer has gone with it', async (_what, add) => {
  const { folder, project } = workspace()
  const remove = await add(project, folder)
  answer(project, 'A', '影響', 'yes')
  const earlier = backUp(project, 'merge')
  answer(project, 'A', '感動', 'yes')
  expect(holdsSecret(earlier)).toBe(true)
  await remove()
  saveCopy(project, folder.path('later.mekiki'))
  expect(
    [project.path, `${project.path}-wal`, folder.path('later.mekiki'), earlier].filter(holdsSecret),
  ).toEqual([])
  const answersIn = (path: string) => readProject(path, (file) => file.count('SELECT count(*) FROM answers'))
  expect([await answersIn(earlier), await answersIn(project.path)]).toEqual([1, 2])
})

test('a copy leaves out a run that was retired and never swept', async () => {
  const { folder, project } = workspace()
  await run(training.data.addThesaurus, project, { file: folder.write('words.tsv', `${SECRET}\t1.1000\n`) })
  project.run('UPDATE runs SET published = 0')
  expect(holdsSecret((await run(operations.projects.copy, project)).path)).toBe(false)
})
