import type { Project } from '../../../core/project'
import { addRun, writeInSlices } from '../../../core/runs'
import { MAX_LABELS, tooManyLabels } from '../../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { type InstanceRow, unifyLabels } from '../../../formats/instances/read-instances'
import type { JsonRecord } from '../../../formats/table/table'
import {
  allInstances,
  digestOf,
  digestOfKey,
  FILE_RUN,
  filesRevision,
  generatedId,
  IS_PUBLISHED,
  keyOf,
  type StoredInstance,
} from './instances'

export interface NewInstance {
  value: InstanceRow
  /** The row as it was written, which an export gives back. */
  original: JsonRecord
}

export interface InstanceFile {
  name: string
  path?: string
  columns: string[]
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

type Twins = Map<string, StoredInstance[]>

/** For each row, the stored instance that it repeats: the nth copy in the file is the nth in its group. */
function match(groups: readonly string[], stored: Twins): (StoredInstance | undefined)[] {
  const seen = new Map<string, number>()
  return groups.map((group) => {
    const place = seen.get(group) ?? 0
    seen.set(group, place + 1)
    return stored.get(group)?.[place]
  })
}

/** One text in two domains is two instances, unless the whole file is here already under another name. */
function findKnown(stored: StoredInstance[], digests: string[], { records, domain = '' }: InstanceFile) {
  if (records.every(({ value }) => value.domain === undefined)) {
    const anywhere = match(
      digests,
      groupBy(stored, ({ key }) => digestOfKey(key)),
    )
    if (anywhere.every(Boolean) && new Set(anywhere.map((twin) => twin!.domain)).size === 1) return anywhere
  }
  return match(
    digests.map((digest, at) => digest + (records[at]!.value.domain ?? domain)),
    groupBy(stored, (each) => digestOfKey(each.key) + each.domain),
  )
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
    'other instances were added at the same time, so nothing of this file was; add it again',
    '同時に別の事例が追加されたため、このファイルは追加していません。もう一度追加してください',
  )

export type KeyedInstance = NewInstance & { key: string; filled?: 0 | 1 }

/** Stages rows as one file. It fails if the project's files are no longer those of `version`. */
export async function saveInstances(
  project: Project,
  {
    name,
    path,
    columns,
    records,
    domain = '',
    onProgress,
  }: InstanceFile & { records: readonly KeyedInstance[] },
  { version, onPublish }: { version: string; onPublish?: () => void },
): Promise<void> {
  await addRun(project, { kind: FILE_RUN, settings: { name, path, columns } }, async (run) => {
    let written = 0
    await writeInSlices<KeyedInstance>(project, records, ({ key, value, original, filled = 0 }) => {
      project.run(
        'INSERT INTO instances VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        [run, key, value.id ?? generatedId(key), value.word ?? '', value.domain ?? domain, value.label],
        [value.text, value.start, value.end, JSON.stringify(original), filled],
      )
      onProgress?.(++written / records.length)
    })
    return {
      result: { added: records.length },
      onPublish() {
        const others = filesRevision(project)
          .split(',')
          .filter((id) => id !== String(run))
        if (others.join() !== version) throw changedMeanwhile()
        onPublish?.()
      },
    }
  })
}

/** Adds the rows that the project does not have, all or none. Nothing that it has is overwritten. */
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
  const rows = file.records.map(({ value, original }, at) => ({
    value,
    original,
    twin: known[at],
    key: known[at]?.key ?? newKey(digests[at]!, value.word),
  }))
  const fresh = rows.filter(({ twin }) => !twin)
  const otherwise = rows.filter(({ twin, value }) => twin && value.label && value.label !== twin.given)
  const filling = otherwise.filter(({ twin }) => twin!.given === null)
  const onPublish = () => {
    for (const { key, value } of filling)
      project.run(
        `UPDATE instances SET label = ?, filled = 1 WHERE key = ? AND +${IS_PUBLISHED}`,
        value.label,
        key,
      )
  }
  if (fresh.length + filling.length > 0 && !file.dryRun)
    await saveInstances(project, { ...file, records: fresh }, { version, onPublish })
  return {
    added: fresh.length,
    known: rows.length - fresh.length,
    filled: filling.length,
    differing: otherwise.length - filling.length,
    keys: rows.map(({ key }) => key),
  }
}
