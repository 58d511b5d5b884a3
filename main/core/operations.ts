// Operations on projects as files, on the user's preferences, and on their other files.

import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, extname, join, resolve, sep } from 'node:path'
import { z } from 'zod'
import { saveTable } from '../formats/report/save-table'
import { previewTable } from '../formats/table/read-table'
import { writeAtomically } from '../formats/temporary-files'
import { backUp, listBackups, saveCopy } from './backups'
import { inputFile, newFile, outputFile, tableFields } from './inputs'
import { unfinishedChange } from './log/staged'
import { openProject, withCopyOfProject } from './open'
import { job, mutation, query } from './operation'
import {
  annotatorOf,
  changePreferences,
  hasName,
  preferenceFields,
  readPreferences,
  rememberProject,
} from './preferences'
import type { Project } from './project'
import { isBlindFile, kindsOf } from './review/kinds'
import { allLists } from './review/lists'
import { sweepRuns } from './runs'
import { WORKFLOWS, workflowsOf } from './workflows'

function summaryOf(project: Project) {
  return {
    id: project.id,
    annotator: annotatorOf(project),
    /** False while that is only the login name. */
    isNamed: hasName(project),
    path: project.path,
    name: basename(project.path, extname(project.path)),
    /** Set in a file made for one annotator, which opens straight onto their queue. */
    assignee: project.setting<string>('assignee') ?? null,
    isBlind: isBlindFile(project),
    isDemo: project.setting<boolean>('demo') === true,
    lists: allLists(project),
    workflows: workflowsOf(project),
    kinds: kindsOf(project).map(({ name, title, view, question }) => ({ name, title, view, question })),
  }
}

const projects = {
  create: mutation({
    access: 'none',
    input: { path: newFile, workflow: z.enum(WORKFLOWS).optional() },
    async run({ loadCatalog }, { path, workflow }) {
      const project = openProject(path, { catalog: await loadCatalog(), create: true })
      if (workflow) project.setSetting('workflows', [workflow])
      project.close()
    },
  }),
  /** Opens the window's project, migrating it if need be. */
  open: mutation({
    repeats: true,
    run({ project }) {
      rememberProject(project.path)
      return { ...summaryOf(project), isUnfinished: unfinishedChange(project) !== undefined }
    },
  }),
  summary: query({ run: ({ project }) => summaryOf(project) }),
  recent: query({ access: 'none', run: () => readPreferences().recent.filter((path) => existsSync(path)) }),
  /** Opening the project for it also completes any staged change that was left. */
  sweep: job({
    title: { en: 'Clearing up', ja: '後片付け' },
    input: { deadHolder: z.string().optional() },
    run: ({ project }, { deadHolder }) => sweepRuns(project, deadHolder),
  }),

  copy: job({
    title: { en: 'Copying the project', ja: 'プロジェクトをコピー' },
    access: 'read',
    input: { path: newFile.optional().describe("where to write it (default: among the project's backups)") },
    async run({ project }, { path }) {
      // What an interrupted job or an older version left behind may hold text that was removed.
      if (!project.loss) await sweepRuns(project)
      if (path !== undefined) saveCopy(project, path)
      return { path: path ?? backUp(project, 'manual') }
    },
    command: { name: 'backup make', description: 'write a whole copy of a project', arguments: ['path'] },
  }),
  /** Takes a path, because the project may be too damaged to open. */
  backups: query({
    access: 'none',
    input: {
      path: inputFile.describe('the project'),
      id: z.string().optional(),
      assignee: z.string().nullable().default(null),
    },
    run: (_, { path, id, assignee }) => listBackups(path, id === undefined ? undefined : { id, assignee }),
    command: {
      name: 'backup list',
      description: 'list the backups made of the project at this path, newest first',
      arguments: ['path'],
    },
  }),
  /** Restores to a new file, so that answers given since the backup are not lost with the old one. */
  restore: job({
    title: { en: 'Restoring a backup', ja: 'バックアップを復元' },
    access: 'none',
    input: { backup: inputFile, path: newFile.describe('a project file that does not exist yet') },
    async run({ loadCatalog }, { backup, path }) {
      await withCopyOfProject(backup, await loadCatalog(), (copy) => saveCopy(copy, path))
      return { path }
    },
    command: {
      name: 'backup restore',
      description: 'check a backup and write it to a new project file',
      arguments: ['backup', 'path'],
    },
  }),
}

const preferences = {
  read: query({ access: 'none', run: () => readPreferences() }),
  change: mutation({
    access: 'none',
    input: preferenceFields.partial().shape,
    run: (_, change) => changePreferences(change),
  }),
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    // A dangling link, or an entry we may not look at.
    return false
  }
}

/** What the browser's file dialog shows of a folder: its visible entries, folders first. */
function listFolder(typed: string) {
  const path = resolve(typed)
  const entries = readdirSync(path)
    .filter((name) => !name.startsWith('.'))
    .map((name) => ({ name, path: join(path, name), isFolder: isFolder(join(path, name)) }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name, 'ja'))
  return { path, parent: dirname(path), separator: sep, entries }
}

const interval = z.object({ low: z.number(), high: z.number() }).nullable()
const tableCell = z.union([
  z.string(),
  z.number(),
  z.null(),
  z.object({ value: z.number().nullable(), interval }),
])

const files = {
  /** A browser's own file dialog never tells a path, so the workbench has one that asks here. */
  list: query({
    access: 'none',
    input: { folder: z.string().optional() },
    run: ({ projectPath }, { folder }) =>
      listFolder(folder ?? (projectPath ? dirname(projectPath) : process.cwd())),
  }),
  locate: query({
    access: 'none',
    input: { folder: z.string(), name: z.string() },
    run(_, { folder, name }) {
      const path = resolve(folder, name.replace(/^~(?=[\\/]|$)/, homedir))
      const stats = statSync(path, { throwIfNoEntry: false })
      return { path, exists: stats !== undefined, isFolder: stats?.isDirectory() ?? false }
    },
  }),
  /** Saves what a window made, such as a chart. */
  write: mutation({
    input: { path: outputFile, base64: z.base64() },
    run: (_, { path, base64 }) => writeAtomically(path, (draft) => writeFileSync(draft, base64, 'base64')),
  }),
  /** Saves a table of results that a window shows, as CSV, xlsx or LaTeX. */
  saveTable: job({
    title: { en: 'Saving the table', ja: '表の保存' },
    access: 'read',
    input: {
      path: outputFile,
      title: z.string(),
      columns: z.array(z.string()),
      rows: z.array(z.array(tableCell)),
    },
    async run(_, { path, ...table }) {
      await saveTable(path, { ...table, name: basename(path, extname(path)), note: '' })
      return { path }
    },
  }),

  previewTable: query({
    access: 'none',
    input: { path: inputFile, options: z.object(tableFields) },
    run: (_, { path, options }) => previewTable(path, options),
  }),
}

export default { projects, preferences, files }
