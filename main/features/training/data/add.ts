import type { Project } from '../../../core/project'
import { labelDeclaration } from '../../../core/questions/history'
import { addRun, writeInSlices } from '../../../core/runs'
import { MAX_LABELS, tooManyLabels } from '../../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { idKey } from '../../../engine/text/folding'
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
  keyOf,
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

/** In turn: the same id, no id but the same label, no id, an instance that came without one. Null pairs with nothing. */
const PAIRINGS: [(row: InstanceRow) => string | null, (stored: StoredInstance) => string][] = [
  [({ id }) => (id === undefined ? null : idKey(id)), ({ id }) => idKey(id)],
  [({ id, label }) => (id === undefined && label) || null, ({ given }) => given ?? ''],
  [({ id }) => (id === undefined ? '' : null), () => ''],
  [() => '', ({ id, key }) => (id === generatedId(key) ? '' : id)],
]

/**
 * For each row, the stored instance that it repeats. One text under two ids is two instances, and so is one text in
 * two domains, unless the whole file is here already under another domain's name.
 */
function findKnown(all: StoredInstance[], digests: string[], { records, domain = '' }: InstanceFile) {
  const inFile = new Set(digests)
  const stored = all.filter(({ key }) => inFile.has(digestOfKey(key)))
  function match(byDomain: boolean) {
    const groupOf = (digest: string, own: string, shared: string) =>
      `${digest}${shared}\0${byDomain ? own : ''}`
    const twins = records.map((): StoredInstance | undefined => undefined)
    for (const [ofRow, ofStored] of PAIRINGS) {
      const taken = new Set(twins)
      const left = stored.filter((each) => !taken.has(each)).reverse()
      if (left.length === 0) break
      const free = groupBy(left, (each) => groupOf(digestOfKey(each.key), each.domain, ofStored(each)))
      for (const [at, { value }] of records.entries()) {
        const shared = twins[at] ? null : ofRow(value)
        if (shared !== null)
          twins[at] = free.get(groupOf(digests[at]!, value.domain ?? domain, shared))?.pop()
      }
    }
    return twins
  }
  const anywhere = records.every(({ value }) => value.domain === undefined) ? match(false) : []
  const isRenamed = anywhere.every(Boolean) && new Set(anywhere.map((twin) => twin!.domain)).size === 1
  return isRenamed ? anywhere : match(true)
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
  const rows = project.all<{ key: string; label: string | null }>(
    `SELECT key, label FROM instances WHERE run IN (SELECT id FROM runs WHERE published AND settings ->> 'name' = ?)`,
    name,
  )
  const held = groupBy(rows, ({ key }) => key)
  return records.every(({ key, value }) =>
    held.get(key)?.some(({ label }) => label === (value.label ?? label)),
  )
}

/** Stages rows as one file, unless it is here already. It fails if the project's files change meanwhile. */
export async function saveInstances(
  project: Project,
  file: Omit<InstanceFile, 'records'>,
  records: readonly KeyedInstance[],
  version = filesRevision(project),
): Promise<void> {
  const { name, path, columns, fieldColumns, skipped, domain = '', onProgress } = file
  if (isHeld(project, name, records)) return
  const known = new Set(allInstances(project).map(({ key }) => key))
  await addRun(
    project,
    { kind: FILE_RUN, settings: { name, path, columns, fieldColumns, skipped } },
    async (run) => {
      let written = 0
      await writeInSlices(project, records, ({ key, value, original, filled = 0 }) => {
        project.run(
          `INSERT INTO instances (run, key, name, word, domain, label, text, text2, span_start, span_end, original, filled, repeats)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
          [run, key, value.id ?? generatedId(key), value.word ?? '', value.domain ?? domain, value.label],
          [value.text, value.text2, value.start, value.end, JSON.stringify(original)],
          [filled, Number(known.has(key))],
        )
        onProgress?.(++written / records.length)
      })
      function onPublish() {
        const others = filesRevision(project)
          .split(',')
          .filter((id) => id !== String(run))
        if (others.join() !== version) throw changedMeanwhile()
      }
      return { result: { added: records.filter(({ key }) => !known.has(key)).length }, onPublish }
    },
  )
}

/** Adds a file, all or none. Its rows that the project has already overwrite nothing. */
export async function addInstances(project: Project, file: InstanceFile) {
  const version = filesRevision(project)
  const stored = allInstances(project)
  unifyLabels(
    file.records.map(({ value }) => value),
    new Set([
      ...(labelDeclaration(project)?.choices ?? []).map(({ name }) => name),
      ...stored.flatMap(({ given }) => given ?? []),
    ]),
  )
  checkLabelCount(stored, file)
  const digests = file.records.map(({ value }) => digestOf(value))
  const known = findKnown(stored, digests, file)
  const newKey = keyMaker(stored)
  const rows = file.records.map(({ value, original }, at) => {
    const twin = known[at]
    const key = twin?.key ?? newKey(digests[at]!, value.word)
    const kept = twin ? { ...value, id: value.id ?? twin.id, domain: twin.domain } : value
    return { key, twin, original, value: kept }
  })
  const added = rows.filter(({ twin }) => !twin)
  const otherwise = rows.filter(({ twin, value }) => twin && value.label && value.label !== twin.given)
  const filled = otherwise.filter(({ twin }) => twin!.given === null)
  if (!file.dryRun) await saveInstances(project, file, rows, version)
  return {
    added: added.length,
    known: rows.length - added.length,
    /** Of the known, those that had no label and now have the file's, and those that keep another label. */
    filled: filled.length,
    differing: otherwise.length - filled.length,
    keys: rows.map(({ key }) => key),
  }
}
