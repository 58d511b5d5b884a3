// A test set for data that has no target domain: part of the labelled rows, drawn at random or named by the user's split.

import { cached, type Project } from '../../../core/project'
import { addList } from '../../../core/review/lists'
import { compareText, getOrCreate, groupBy } from '../../../engine/collections'
import { hashText } from '../../../engine/random'
import { labelKey } from '../../../engine/text/folding'
import { UserError } from '../../../engine/user-error'
import { columnNamed, foldName, listSome, noSuchColumn } from '../../../formats/table/columns'
import { cellText, type JsonRecord } from '../../../formats/table/table'
import { isDecided, lockTestSet, type PlacedInstance, placedInstances, type Role, statesIn } from '../state'
import {
  allInstances,
  filesRevision,
  instanceFiles,
  LABEL_KIND,
  originalRows,
  type StoredInstance,
} from './instances'
import {
  chooseDomains,
  chosenDomains,
  firstOfEachText,
  type LockSettings,
  testKeys,
  testLocks,
  testTexts,
  textOf,
} from './roles'

const USUAL_SHARE = 0.2
const USUAL_MOST = 2000
const TEST_NAME =
  /^(test(ing)?([ _-]?(set|data))?|eval(uation)?|h[eo]ld[ _-]?out|(テスト|評価)用?(データ|セット)?)$/
/** A column with more different values is no split. */
const MOST_PARTS = 20

const partOf = (cell: unknown) => labelKey(foldName(cellText(cell)))

/** The columns that could be a split, with the size of each part. One that names a test part comes first. */
export const splitColumns = cached((project) => {
  const files = instanceFiles(project).map(({ settings }) => settings)
  const read = new Set(
    files.flatMap(({ fieldColumns: read = {} }) => [read.text, read.label ?? 'label', read.word]),
  )
  const names = files.flatMap(({ columns }) => columns).filter((name) => !read.has(name))
  const counts = new Map(names.map((name) => [name, new Map<string, number>()]))
  for (const { original } of originalRows(project)) {
    if (counts.size === 0) break
    const row = JSON.parse(original) as JsonRecord
    for (const [name, parts] of counts) {
      const part = partOf(row[name])
      if (parts.set(part, (parts.get(part) ?? 0) + 1).size > MOST_PARTS) counts.delete(name)
    }
  }
  return [...counts]
    .filter(([, parts]) => parts.size > 1)
    .map(([name, sizes]) => {
      const parts = [...sizes].flatMap(([value, size]) => (value === '' ? [] : { value, size }))
      return { name, parts, tests: parts.map(({ value }) => value).filter((value) => TEST_NAME.test(value)) }
    })
    .sort((a, b) => Number(b.tests.length > 0) - Number(a.tests.length > 0))
}, filesRevision)

export const labelledSource = (project: Project) =>
  placedInstances(project).filter(({ role, given }) => role === 'source' && given !== null)

const usualSize = (texts: number) => Math.min(USUAL_MOST, Math.ceil(USUAL_SHARE * texts))

const isReviewed = (project: Project) => {
  const stateOf = statesIn(project)
  return placedInstances(project).some((instance) => isDecided(instance, stateOf(instance)))
}

/** What the form for holding out offers. */
export function holdOutChoices(project: Project) {
  const labelled = placedInstances(project).filter(({ role, given }) => role !== 'copy' && given !== null)
  return {
    labelled: labelled.length,
    usualSize: usualSize(firstOfEachText(labelled).size),
    columns: splitColumns(project),
    isLate: isReviewed(project),
  }
}

/** The first instance of each text, by word and label, in an order that depends only on the seed. */
export function shuffledStrata(instances: readonly StoredInstance[], seed: number): StoredInstance[][] {
  const ranked = Array.from(firstOfEachText(instances).values(), (instance) => ({
    instance,
    rank: hashText(instance.key, seed),
  })).sort((a, b) => a.rank - b.rank || compareText(a.instance.key, b.instance.key))
  const byWord = groupBy(
    ranked.map(({ instance }) => instance),
    ({ word }) => word,
  )
  return [...byWord.values()].flatMap((own) => [...groupBy(own, ({ given }) => given).values()])
}

/** Each word and label gets its share, so a class of one is the last to be taken from training. */
function drawAtRandom(project: Project, size: number | undefined, seed: number): StoredInstance[] {
  const spread = shuffledStrata(labelledSource(project), seed)
    .flatMap((stratum) => stratum.map((instance, at) => ({ instance, place: (at + 0.5) / stratum.length })))
    .sort((a, b) => a.place - b.place)
  size ??= usualSize(spread.length)
  if (size >= spread.length) {
    throw new UserError(
      `${size} instances cannot be held out: the source has ${spread.length} labelled texts, and some must be left to learn from`,
      `${size} 件は取り分けられません。ソースにあるラベル付きのテキストは ${spread.length} 件で、学習用にも残す必要があります`,
    )
  }
  return spread.slice(0, size).map(({ instance }) => instance)
}

function takeSplit(project: Project, name: string, wanted: readonly string[] = []) {
  const files = new Map(instanceFiles(project).map(({ id, settings }) => [id, settings.columns]))
  const columns = new Map([...files].map(([id, own]) => [id, own[columnNamed(own, name)]]))
  const column = [...columns.values()].find((each) => each !== undefined)
  if (column === undefined) throw noSuchColumn([...new Set([...files.values()].flat())], [name])

  const parts = new Map<string, string[]>()
  for (const { key, run, original } of originalRows(project)) {
    const own = columns.get(run)
    const part = own === undefined ? '' : partOf((JSON.parse(original) as JsonRecord)[own])
    getOrCreate(parts, part, () => []).push(key)
  }
  const present = [...parts.keys()].filter(Boolean)
  const values = wanted.length > 0 ? wanted.map(partOf) : present.filter((value) => TEST_NAME.test(value))
  const missing = values.length === 0 ? 'test' : values.find((value) => !parts.has(value))
  if (missing !== undefined) {
    throw new UserError(
      `no row has "${missing}" in the column "${column}"; name the test rows' value among ${listSome(present)} (--test-value)`,
      `列「${column}」が「${missing}」の行はありません。テスト行の値を ${listSome(present)} から指定してください`,
    )
  }
  const [keys, locked] = [new Set(values.flatMap((value) => parts.get(value)!)), testKeys(project)]
  const drawn = allInstances(project).filter(({ key }) => keys.has(key) && !locked.has(key))
  if (drawn.length === 0)
    throw new UserError('these rows are locked already', 'これらの行はすでに固定されています')
  const texts = firstOfEachText(drawn)
  const isLeft = (each: PlacedInstance) =>
    each.given !== null && each.role !== 'copy' && !locked.has(each.key) && !texts.has(textOf(each))
  if (!placedInstances(project).some(isLeft)) {
    throw new UserError(
      'this split leaves no labelled instance to learn from',
      'この分割では、学習に使えるラベル付きの事例が残りません',
    )
  }
  return { drawn, split: { column, values } }
}

/** How the test set in use was held out; undefined if there is none, or it is a target's. */
export function heldOutTests(project: Project): LockSettings['heldOut'] {
  const all = testLocks(project)
  const locks = all.slice(all.findLastIndex(({ heldOut }) => !heldOut) + 1).map(({ heldOut }) => heldOut!)
  if (locks.length === 0 || chosenDomains(project).target !== null || testTexts(project).size === 0)
    return undefined
  const { column, values } = locks.every((lock) => lock.column === locks[0]!.column) ? locks[0]! : {}
  return {
    column,
    values: values && locks.flatMap((lock) => lock.values ?? []),
    isLate: locks.some(({ isLate }) => isLate),
  }
}

interface LockPlan {
  size?: number
  seed: number
  holdOut?: boolean
  splitColumn?: string
  testValue?: string[]
  /** For a form that offered the first lock, which another window may have made since. */
  isFirst?: boolean
}

/** Locks part of the target or, where there is none or it is asked for, of the labelled rows. Returns how many. */
export function lock(project: Project, plan: LockPlan): number {
  const { size, seed, splitColumn, testValue, isFirst } = plan
  const has = (...roles: Role[]) => placedInstances(project).some(({ role }) => roles.includes(role))
  if (isFirst && has('test'))
    throw new UserError('a test set has been locked meanwhile', 'テストセットはすでに固定されています')
  if (testValue && splitColumn === undefined)
    throw new UserError('test-value needs split-column', 'test-value には split-column も必要です')
  const isContinued = heldOutTests(project) !== undefined
  const isAsked = plan.holdOut || splitColumn !== undefined
  if (!isAsked && !isContinued && has('target', 'test')) return lockTestSet(project, plan)
  if (has('test') && !isContinued) {
    throw new UserError(
      'part of the target is locked as the test set already, and a project is scored on one test set',
      'ターゲットの一部がすでにテストセットとして固定されています。採点に使えるテストセットは 1 つです',
    )
  }

  // A target that was only guessed from the domains would hide its labelled rows from the draw.
  return project.transaction(() => {
    const domains = { source: null, target: null }
    if (splitColumn !== undefined || chosenDomains(project).target !== null) chooseDomains(project, domains)
    const { drawn, split } =
      splitColumn === undefined
        ? { drawn: drawAtRandom(project, size, seed), split: {} }
        : takeSplit(project, splitColumn, testValue)
    const heldOut = { ...split, isLate: isReviewed(project) }
    const settings = { ...chosenDomains(project), heldOut, size: drawn.length, seed }
    const items = drawn.map(({ key, word }) => ({ kind: LABEL_KIND, key, group: word }))
    addList(project, { name: 'test', purpose: 'test', settings }, items)
    return drawn.length
  })
}
