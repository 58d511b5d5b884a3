import type { Project } from '../../../core/project'
import { addRun, writeInSlices } from '../../../core/runs'
import { MAX_LABELS, tooManyLabels } from '../../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { labelKey } from '../../../engine/text/folding'
import { UserError } from '../../../engine/user-error'
import { type InstanceRow, unifyLabels } from '../../../formats/instances/read-instances'
import type { JsonRecord } from '../../../formats/table/table'
import {
  allInstances,
  digestOf,
  digestOfKey,
  FILE_RUN,
  type FileSettings,
  filesRevision,
  generatedId,
  instanceFiles,
  keyOf,
  rowsOfFile,
  type StoredInstance,
} from './instances'

export interface NewInstance {
  value: InstanceRow
  /** The row as it was written, which an export gives back. */
  original: JsonRecord
}

export interface InstanceFile extends FileSettings {
  records: readonly NewInstance[]
  /** For the rows that name none. */
  domain?: string
  /** Only count. */
  dryRun?: boolean
  onProgress?: (fraction: number) => void
}

export interface Addition {
  added: number
  /** Rows that were in the project already. */
  known: number
  /** Of those, the ones that had no label and now have the file's. */
  filled: number
  /** Of those, the ones that the file labels otherwise. They keep the label they had. */
  differing: number
  /** The key of each row. */
  keys: string[]
}

/** A spreadsheet turns the id 007 into 7, and pandas into 7.0. */
const idKey = (id: string) => labelKey(id).replace(/^0+(?=\d+$)/, '')

type Identity = { group: string; id?: string; label?: string }

/** In turn: the same id, no id but the same label, no id, an instance that came without one. Null pairs with nothing. */
const PAIRINGS: [(row: Identity) => string | null, (stored: StoredInstance) => string][] = [
  [({ id }) => (id === undefined ? null : idKey(id)), ({ id }) => idKey(id)],
  [({ id, label }) => (id === undefined && label) || null, ({ given }) => given ?? ''],
  [({ id }) => (id === undefined ? '' : null), () => ''],
  [() => '', ({ id, key }) => (id === generatedId(key) ? '' : id)],
]

/** For each row, the stored instance of its group that it repeats. Under another id, a text is another instance. */
function match(rows: Identity[], stored: StoredInstance[], groupOf: (stored: StoredInstance) => string) {
  const twins = rows.map((): StoredInstance | undefined => undefined)
  for (const [ofRow, ofStored] of PAIRINGS) {
    const taken = new Set(twins)
    const left = stored.filter((each) => !taken.has(each)).reverse()
    if (left.length === 0) break
    const free = groupBy(left, (each) => `${groupOf(each)}\0${ofStored(each)}`)
    for (const [at, row] of rows.entries())
      if (!twins[at] && ofRow(row) !== null) twins[at] = free.get(`${row.group}\0${ofRow(row)}`)?.pop()
  }
  return twins
}

/** One text in two domains is two instances, unless the whole file is here already under another name. */
function findKnown(all: StoredInstance[], digests: string[], { records, domain = '' }: InstanceFile) {
  const inFile = new Set(digests)
  const stored = all.filter(({ key }) => inFile.has(digestOfKey(key)))
  if (records.every(({ value }) => value.domain === undefined)) {
    const rows = records.map(({ value }, at) => ({ group: digests[at]!, id: value.id, label: value.label }))
    const anywhere = match(rows, stored, ({ key }) => digestOfKey(key))
    if (anywhere.every(Boolean) && new Set(anywhere.map((twin) => twin!.domain)).size === 1) return anywhere
  }
  const rows = records.map(({ value }, at) => ({
    group: digests[at]! + (value.domain ?? domain),
    id: value.id,
    label: value.label,
  }))
  return match(rows, stored, (each) => digestOfKey(each.key) + each.domain)
}

/** Gives each new instance the lowest duplicate number that is free. */
function keyMaker(stored: StoredInstance[]) {
  const taken = new Set(stored.map(({ key }) => key))
  const latest = new Map<string, { copy: number }>()
  return (digest: string, word?: string) => {
    const counter = getOrCreate(latest, digest, () => ({ copy: 0 }))
    while (taken.has(keyOf(digest, ++counter.copy, word)));
    return keyOf(digest, counter.copy, word)
  }
}

/** The file's labels join those that the project has for each word. */
function checkLabelCount(stored: StoredInstance[], { name, records }: InstanceFile): void {
  const storedByWord = groupBy(stored, ({ word }) => word)
  for (const [word, own] of groupBy(records, ({ value }) => value.word ?? '')) {
    const labels = new Set(storedByWord.get(word)?.flatMap(({ given }) => given ?? []))
    const before = labels.size
    for (const { value } of own) if (value.label) labels.add(value.label)
    if (labels.size > Math.max(before, MAX_LABELS)) throw tooManyLabels(labels.size).at(name)
  }
}

const changedMeanwhile = () =>
  new UserError(
    'other instances were added or removed at the same time, so nothing of this file was added; add it again',
    '同時に別の事例が追加または削除されたため、このファイルは追加していません。もう一度追加してください',
  )

export type KeyedInstance = NewInstance & { key: string; filled?: 0 | 1 }

/** Whether the project's files of this name have every one of the rows, with its label. */
function isHeld(project: Project, name: string, records: readonly KeyedInstance[]): boolean {
  const namesakes = instanceFiles(project).filter(({ settings }) => settings.name === name)
  const rows = namesakes.flatMap(({ id }) => rowsOfFile(project, id))
  const held = new Set(rows.flatMap(({ key, given }) => [key, `${key}\0${given}`]))
  return records.every(({ key, value }) => held.has(value.label ? `${key}\0${value.label}` : key))
}

/** Stages rows as one file, unless it is here already. It fails if the project's files change meanwhile. */
export async function saveInstances(
  project: Project,
  file: Omit<InstanceFile, 'records'>,
  records: readonly KeyedInstance[],
  version = filesRevision(project),
): Promise<void> {
  const { name, path, columns, fieldColumns, domain = '', onProgress } = file
  if (isHeld(project, name, records)) return
  const known = new Set(allInstances(project).map(({ key }) => key))
  await addRun(project, { kind: FILE_RUN, settings: { name, path, columns, fieldColumns } }, async (run) => {
    let written = 0
    await writeInSlices(project, records, ({ key, value, original, filled = 0 }) => {
      project.run(
        `INSERT INTO instances (run, key, name, word, domain, label, text, span_start, span_end, original, filled, repeats)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        [run, key, value.id ?? generatedId(key), value.word ?? '', value.domain ?? domain, value.label],
        [value.text, value.start, value.end, JSON.stringify(original), filled, Number(known.has(key))],
      )
      onProgress?.(++written / records.length)
    })
    return {
      result: { added: records.filter(({ key }) => !known.has(key)).length },
      onPublish() {
        const others = filesRevision(project)
          .split(',')
          .filter((id) => id !== String(run))
        if (others.join() !== version) throw changedMeanwhile()
      },
    }
  })
}

/** Adds a file, all or none. Its rows that the project has already overwrite nothing. */
export async function addInstances(project: Project, file: InstanceFile): Promise<Addition> {
  const version = filesRevision(project)
  const stored = allInstances(project)
  unifyLabels(
    file.records.map(({ value }) => value),
    new Set(stored.flatMap(({ given }) => given ?? [])),
  )
  checkLabelCount(stored, file)
  const digests = file.records.map(({ value }) => digestOf(value))
  const known = findKnown(stored, digests, file)
  const newKey = keyMaker(stored)
  const rows = file.records.map(({ value, original }, at) => {
    const twin = known[at]
    const key = twin?.key ?? newKey(digests[at]!, value.word)
    return {
      key,
      twin,
      original,
      value: twin ? { ...value, id: value.id ?? twin.id, domain: twin.domain } : value,
    }
  })
  const fresh = rows.filter(({ twin }) => !twin)
  const otherwise = rows.filter(({ twin, value }) => twin && value.label && value.label !== twin.given)
  const filling = otherwise.filter(({ twin }) => twin!.given === null)
  if (!file.dryRun) await saveInstances(project, file, rows, version)
  return {
    added: fresh.length,
    known: rows.length - fresh.length,
    filled: filling.length,
    differing: otherwise.length - filling.length,
    keys: rows.map(({ key }) => key),
  }
}
