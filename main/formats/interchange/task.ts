import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import type { Localized } from '../../engine/user-error'
import type { JsonRecord, RejectedRow } from '../table/table'
import type { AnnotatedRecord } from './annotations'

export interface TaskAnswer {
  /** Left out where the format or the file names no one. */
  annotator?: string
  choice: string
  /** In ISO 8601 and UTC, where the tool records it. */
  answeredAt?: string
}

export interface Span {
  start: number
  end: number
}

/** What the tools have in common: a text, or a span of it, and the choices that people made. */
export interface Task {
  text: string
  /** In code points. */
  span?: Span
  /** Names the item: `n`, `c`, `v` and `form`, or `id`, `word` and `domain`. It may hold anything else. */
  meta: JsonRecord
  answers: TaskAnswer[]
}

export type OfferedTask = Task & { choices: readonly string[] }
export type ReadTask = Task & { line: number }

/** Each field is chosen from what the file holds when it is left out. */
export interface ReadOptions {
  encoding?: string
  textField?: string
  labelField?: string
  domainField?: string
  /** `pairs` reads the tasks as pairs, whatever their fields are called. */
  subject?: string
}

export interface ReadTasks {
  tasks: ReadTask[]
  /** In place of the tasks, for a file of pairs. */
  pairs?: AnnotatedRecord[]
  rejected: RejectedRow[]
  /** What was passed over, with the option that reads it. */
  notes: Localized[]
}

/** The files to write, each by what replaces the extension of the chosen path; '' is that path itself. */
export type WrittenFiles = Record<string, string | Uint8Array>

export interface TaskFormat {
  read: (path: string, options: ReadOptions) => Promise<ReadTasks>
  write: (tasks: readonly OfferedTask[], path: string) => WrittenFiles
}

/** In a task's metadata, marks it as one that Mekiki wrote, so that its labels come back as someone's answers. */
export const OWN_TASK = 'mekiki'

export const PAIR_KEY = 'mekiki_pair'
export const PAIR_QUESTIONS = 'mekiki_questions'

/** Whether tasks with these data are pairs: Mekiki wrote them so, they have a source and a candidate, or the user says so. */
export const arePairs = (data: readonly JsonRecord[], { subject, textField }: ReadOptions) =>
  subject === undefined
    ? data.some(
        (each) => PAIR_KEY in each || (textField === undefined && 'source' in each && 'candidate' in each),
      )
    : subject === 'pairs'

export const isParaphraseTask = ({ meta }: Pick<Task, 'meta'>) =>
  ['n', 'c', 'v', 'form'].every((name) => typeof meta[name] === 'string')

export const jsonLines = (rows: readonly object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

/** Tools have no place for a span that has no label yet, so it travels with the metadata. */
export const metaWithSpan = ({ meta, span }: Task): JsonRecord => ({ ...meta, ...span })

export const READ_FORMATS = ['doccano', 'label-studio', 'prodigy', 'senseval'] as const
export const EXPORT_FORMATS = [...READ_FORMATS, 'libsvm'] as const
export type ReadFormat = (typeof READ_FORMATS)[number]
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const loadTaskFormat: Record<ReadFormat, () => Promise<TaskFormat>> = {
  doccano: async () => (await import('./doccano')).doccano,
  'label-studio': async () => (await import('./label-studio')).labelStudio,
  prodigy: async () => (await import('./prodigy')).prodigy,
  senseval: async () => (await import('./senseval')).senseval,
}

export interface FeatureRow {
  /** Names the row in the file of rows. */
  about: object
  label: string | null
  isTest?: boolean
  weight: number
  features: Iterable<string>
}

/**
 * Binary features. Labels and features are numbered from 1. Rows with no label have a 0 in its place, and
 * files of their own, since svm-train would learn 0 as a class.
 */
export function libsvmFiles(rows: readonly FeatureRow[]): WrittenFiles {
  const sorted = [...new Set(rows.flatMap(({ label }) => label ?? []))].sort(compareText)
  const labels = new Map(sorted.map((label, index) => [label, index + 1]))
  const features = new Map<string, number>()
  const written = rows.map((row) => {
    const indices = new Set(
      Array.from(row.features, (name) => getOrCreate(features, name, () => features.size + 1)),
    )
    const cells = [...indices].sort((a, b) => a - b).map((index) => ` ${index}:1`)
    return { ...row, line: `${row.label === null ? 0 : labels.get(row.label)}${cells.join('')}\n` }
  })
  const parts = groupBy(written, ({ label, isTest }): string =>
    isTest ? '.test' : label === null && labels.size > 0 ? '.unlabelled' : '',
  )
  const linesOf = (part: string) => (parts.get(part) ?? []).map(({ line }) => line).join('')
  const rowsOf = (part: string) => jsonLines((parts.get(part) ?? []).map(({ about }) => about))
  return {
    '': linesOf(''),
    '.weights': (parts.get('') ?? []).map(({ weight }) => `${weight}\n`).join(''),
    '.rows.jsonl': rowsOf(''),
    // Written even when empty, so that those of an earlier export do not stay beside this one.
    '.unlabelled.libsvm': linesOf('.unlabelled'),
    '.unlabelled.rows.jsonl': rowsOf('.unlabelled'),
    '.test.libsvm': linesOf('.test'),
    '.test.rows.jsonl': rowsOf('.test'),
    '.labels.jsonl': jsonLines(Array.from(labels, ([label, index]) => ({ index, label }))),
    '.features.jsonl': jsonLines(Array.from(features, ([feature, index]) => ({ index, feature }))),
  }
}
