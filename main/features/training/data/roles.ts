import { hash } from 'node:crypto'
import { cached, type Project } from '../../../core/project'
import { remembered } from '../../../core/remembered'
import { allLists, itemsListedFor, listsRevision } from '../../../core/review/lists'
import { comparableText, twinsByWord } from '../../../engine/classify/content-keys'
import { compareText, getOrCreate, groupBy, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import {
  allInstances,
  classCounts,
  filesRevision,
  findInstances,
  LABEL_KIND,
  rowsOfFile,
  sizeOf,
  type StoredInstance,
} from './instances'

const SETTING = 'instance-domains'

/** Which instances are learned from, and which the model is for. */
export interface DomainChoice {
  /** Null for every domain but the target. */
  source: string | null
  /** Null for the instances that came without a label, whatever their domain. */
  target: string | null
}

export const allDomains = (project: Project) =>
  Array.from(
    groupBy(classCounts(project), ({ domain }) => domain),
    ([name, counts]) => ({
      name,
      size: sizeOf(counts),
      unlabelled: sum(counts.map(({ label, count }) => (label === null ? count : 0))),
      filled: sum(counts.map(({ filled }) => filled)),
    }),
  ).sort((a, b) => compareText(a.name, b.name))

/** How a test set was locked. It travels with the test set in a merge. */
export interface LockSettings extends Partial<DomainChoice> {
  /** Set where it was held out of the labelled rows, and not drawn from a target. */
  heldOut?: {
    /** The user's own split, if it was not drawn at random. */
    column?: string
    values?: string[]
    /** Whether suspects had been reviewed by then, which were found with the help of its labels. */
    isLate: boolean
  }
}

/** Oldest first. */
export const testLocks = (project: Project) =>
  allLists(project)
    .filter(({ purpose, kind }) => purpose === 'test' && kind === LABEL_KIND)
    .map(({ settings }) => (settings ?? {}) as LockSettings)

/** The choice under which the latest test set was locked. */
export const lockedDomains = cached(
  (project) => testLocks(project).findLast(({ target }) => target !== undefined),
  listsRevision,
)

/** What was chosen or else locked, while it exists. Otherwise the target is the least labelled domain, then the smallest. */
export function chosenDomains(project: Project): DomainChoice {
  const domains = allDomains(project)
  const exists = (name: unknown) => name === null || domains.some((domain) => domain.name === name)
  const choices = [project.setting<DomainChoice>(SETTING), lockedDomains(project)]
  const chosen = choices.find((choice) => exists(choice?.target))
  if (chosen) return { source: exists(chosen.source) ? chosen.source! : null, target: chosen.target! }
  // A domain whose labels were filled in ranks between one that came with them and one that has none.
  const lacking = ({ unlabelled, filled, size }: (typeof domains)[number]) => (unlabelled + filled / 2) / size
  const [first, second] = domains.sort((a, b) => lacking(b) - lacking(a) || a.size - b.size)
  return { source: null, target: second ? first!.name : null }
}

export function chooseDomains(project: Project, { source, target }: DomainChoice): void {
  const names = allDomains(project).map(({ name }) => name)
  const unknown = [source, target].find((name) => name !== null && !names.includes(name))
  if (unknown !== undefined) {
    const known = names.map((name) => JSON.stringify(name)).join(', ')
    throw new UserError(
      `no instance has the domain "${unknown}"; the domains are ${known}`,
      `ドメイン「${unknown}」の事例はありません。あるドメイン: ${known}`,
    )
  }
  if (source !== null && source === target) {
    throw new UserError(
      'the source and the target must differ',
      'ソースとターゲットには別のドメインを選んでください',
    )
  }
  project.setSetting(SETTING, { source, target })
}

export function sideOf(
  { domain, given, filled }: Pick<StoredInstance, 'domain' | 'given' | 'filled'>,
  { source, target }: DomainChoice,
): 'source' | 'target' | null {
  if (target === null ? given === null || filled : domain === target) return 'target'
  return source === null || domain === source ? 'source' : null
}

/** In the random order that they were drawn in. */
export const testKeys = cached(
  (project): ReadonlySet<string> =>
    new Set(itemsListedFor(project, 'test', LABEL_KIND).map(({ key }) => key)),
  listsRevision,
)

/** What an instance shares with its copies, in any file. */
export const textOf = (instance: StoredInstance) => `${instance.word}\0${comparableText(instance)}`

/** The first instance of each text, by that text. */
export function firstOfEachText(instances: readonly StoredInstance[]): Map<string, StoredInstance> {
  const firsts = new Map<string, StoredInstance>()
  for (const instance of instances) getOrCreate(firsts, textOf(instance), () => instance)
  return firsts
}

/** Each locked text once, in the order drawn: scoring its copies too would only narrow the intervals. */
export const testTexts = cached(
  (project) => firstOfEachText(findInstances(project, [...testKeys(project)])),
  listsRevision,
  filesRevision,
)

/** For each instance that is a copy or near copy of a test text, by key, that test instance. */
export const testTwins = cached(
  (project) => {
    const [tests, locked] = [[...testTexts(project).values()], testKeys(project)]
    function search() {
      const open = tests.length > 0 ? allInstances(project).filter(({ key }) => !locked.has(key)) : []
      return Array.from(twinsByWord(open, tests), ([key, { twin, similarity }]) => ({
        key,
        twin: twin.key,
        similarity,
      }))
    }
    // Files are only added or removed whole, and a test set only grows.
    const found = remembered(project, 'test-twins', `${filesRevision(project)} ${locked.size}`, search)
    const byKey = new Map(tests.map((test) => [test.key, test]))
    return new Map(found.map(({ key, twin, similarity }) => [key, { twin: byKey.get(twin)!, similarity }]))
  },
  listsRevision,
  filesRevision,
)

const CHOOSERS = 'kept-out-of-tests'

/** The instances whose labels have chosen what to remove. No later test set takes them, or it would be an oracle. */
export const keptOutOfTests = (project: Project) => new Set(project.setting<string[]>(CHOOSERS))

export const keepOutOfTests = (project: Project, keys: readonly string[]) =>
  project.setSetting(CHOOSERS, [...new Set([...keptOutOfTests(project), ...keys])])

const REMOVED_TESTS = 'removed-test-texts'
const textDigest = (instance: StoredInstance) => hash('sha256', textOf(instance)).slice(0, 16)

/** Call before removing instances: a lock is for good, so copies of its texts stay set aside when those have gone. */
export function rememberTestTexts(project: Project, file: number): void {
  const inFile = new Set(rowsOfFile(project, file).map(({ key }) => key))
  const going = [...testTexts(project).values()].filter(({ key }) => inFile.has(key))
  const near = [...testTwins(project)].flatMap(([key, { twin }]) => (inFile.has(twin.key) ? key : []))
  project.setSetting(REMOVED_TESTS, [
    ...(project.setting<string[]>(REMOVED_TESTS) ?? []),
    ...[...going, ...findInstances(project, near)].map(textDigest),
  ])
}

export function removedTestFinder(project: Project): (instance: StoredInstance) => boolean {
  const digests = new Set(project.setting<string[]>(REMOVED_TESTS))
  return (instance) => digests.size > 0 && digests.has(textDigest(instance))
}

const BEGINNING = 6

/** Gives the function that finds the test instance with another's text. Its beginning rules out most, and is quick to fold. */
export function testFinder(project: Project): (instance: StoredInstance) => StoredInstance | undefined {
  const tests = testTexts(project)
  const beginnings = new Set(
    [...tests.values()].map(({ text }) => comparableText({ text }).slice(0, BEGINNING)),
  )
  return (instance) => {
    if (tests.size === 0) return undefined
    const head = comparableText({ text: instance.text.slice(0, 2 * BEGINNING) })
    // The cut may have split the head's last character.
    const isOther = head.length > BEGINNING + 2 && !beginnings.has(head.slice(0, BEGINNING))
    return isOther ? undefined : tests.get(textOf(instance))
  }
}
