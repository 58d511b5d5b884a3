// The judgment log as the paraphrase models see it.
import type { ChangedItem } from '../../core/log/follower'
import { cached, type Project } from '../../core/project'
import { itemsListedFor, itemsOfList, testListsRevision } from '../../core/review/lists'
import { getOrCreate, range } from '../../engine/collections'
import {
  type Candidate,
  candidateKey,
  parseCandidateKey,
  parseItemKey,
  type PatternId,
} from '../../engine/paraphrase/items'
import { type Answer, ANY_FORM, type Label } from '../../engine/paraphrase/judge/labels'
import { goldOf } from '../../engine/paraphrase/study/gold'

/** An item ⟨n,c,v,form⟩; its verdict is yes, no or unsure. */
export const PARAPHRASE = 'paraphrase'
/** A candidate with no form; its verdict, no-form or no-verb, says why. */
export const CANDIDATE = 'candidate'

export const NO_FORM: Answer[] = ['no-form', 'no-verb']

const ANSWERS: Record<typeof PARAPHRASE | typeof CANDIDATE, Answer[]> = {
  [PARAPHRASE]: ['yes', 'no', 'unsure'],
  [CANDIDATE]: NO_FORM,
}
const IS_ANSWER = `(${Object.entries(ANSWERS)
  .map(([kind, answers]) => `kind = '${kind}' AND verdict IN ('${answers.join("', '")}')`)
  .join(' OR ')})`
const BOTH_KINDS = `kind IN ('${PARAPHRASE}', '${CANDIDATE}')`
/** The items of both kinds that have a label, in the order of their keys. */
const LABELLED = `items INDEXED BY items_by_label WHERE ${BOTH_KINDS} AND verdict IS NOT NULL`
const LABEL_COLUMNS = `key, iif(${IS_ANSWER}, verdict, NULL) AS answer`

type Row = { key: string; answer: Answer | null }
function labelOf({ key, answer }: Row): Label {
  // A large project has 200,000 of these, and spreading takes twice as long.
  const { n, c, v, form } = parseItemKey(key)
  return { n, c, v, form, answer }
}

export const labelOfItem = ({ kind, key, verdict }: ChangedItem) =>
  labelOf({ key, answer: ANSWERS[kind as keyof typeof ANSWERS].find((answer) => answer === verdict) ?? null })

/** Every key that starts with `prefix` and a tab lies in this range. */
export const keysUnder = (prefix: string) => [`${prefix}\t`, `${prefix}\n`] as const

/** By `candidateKey`. No form of these is learned from, as one form's answer gives the others away. */
export const testCandidates = cached(
  (project): ReadonlySet<string> =>
    new Set(
      [PARAPHRASE, CANDIDATE]
        .flatMap((kind) => itemsListedFor(project, 'test', kind))
        .map(({ key }) => candidateKey(parseItemKey(key))),
    ),
  testListsRevision,
)

/** Each item's key, a tab and its verdict. One string is several times faster to fetch than a row for each. */
const linesOf = (project: Project, rows: string, parameters: unknown[], order = '') =>
  project
    .value<string | null>(
      `SELECT group_concat(items.key || char(9) || verdict, char(10) ${order}) FROM ${rows}`,
      parameters,
    )
    ?.split('\n') ?? []

/** The answers that `rows` selects from a pattern's labels, by noun and form, less those on test candidates. */
function answersByNoun(project: Project, pattern: PatternId, rows: string, parameters: unknown[]) {
  const nounStart = candidateKey({ ...pattern, n: '' }).length
  const byNoun = new Map<string, Map<string, Answer>>()
  for (const line of linesOf(project, rows, parameters)) {
    const [nounEnd, formEnd] = [line.indexOf('\t', nounStart), line.lastIndexOf('\t')]
    const form = line.slice(nounEnd + 1, formEnd)
    const known = ANSWERS[form === ANY_FORM ? CANDIDATE : PARAPHRASE]
    const answer = known.find((each) => line.length - formEnd - 1 === each.length && line.endsWith(each))
    if (answer) getOrCreate(byNoun, line.slice(nounStart, nounEnd), () => new Map()).set(form, answer)
  }
  const locked = testCandidates(project)
  return [...byNoun].filter(([n]) => locked.size === 0 || !locked.has(candidateKey({ ...pattern, n })))
}

const IN_RANGE = `${LABELLED} AND key >= ? AND key < ?`

/** The answers on a pattern that may be learned from. */
export const trainingAnswers = (project: Project, pattern: PatternId) =>
  answersByNoun(project, pattern, IN_RANGE, [...keysUnder(`${pattern.c}\t${pattern.v}`)])

/** The same without the noes on a noun that has a yes. They are most of the labels, and no rule is induced from them. */
export function answersForRules(project: Project, pattern: PatternId) {
  const [from, to] = keysUnder(`${pattern.c}\t${pattern.v}`)
  const accepted = answersByNoun(project, pattern, `${IN_RANGE} AND verdict = 'yes'`, [from, to])
  const ends = [from, ...accepted.flatMap(([n]) => [from + n, `${from + n}\n`]), to]
  const gaps = range(accepted.length + 1).map((at) => ends.slice(2 * at, 2 * at + 2))
  const inGaps = `json_each(?) gap CROSS JOIN ${LABELLED} AND items.key >= gap.value ->> 0 AND items.key < gap.value ->> 1`
  return [...accepted, ...answersByNoun(project, pattern, inGaps, [JSON.stringify(gaps)])]
}

/** Every pattern that has a label, found by one index probe each. */
export function judgedPatterns(project: Project): PatternId[] {
  const patterns: PatternId[] = []
  const keyFrom = (start: string) =>
    project.value<string | null>(`SELECT min(key) FROM ${LABELLED} AND key >= ?`, start)
  for (let key = keyFrom(''); key;) {
    const { c, v } = parseItemKey(key)
    patterns.push({ c, v })
    key = keyFrom(keysUnder(`${c}\t${v}`)[1])
  }
  return patterns
}

/** Outside the test samples. A candidate comes once for each of its items that has the label. */
function candidatesLabelled(project: Project, kind: string, label: Answer): Candidate[] {
  const locked = testCandidates(project)
  return project
    .all<{ key: string }>('SELECT key FROM items WHERE kind = ? AND verdict = ?', kind, label)
    .map(({ key }) => parseCandidateKey(key))
    .filter((candidate) => !locked.has(candidateKey(candidate)))
}

/** Those of which some form is right. */
export const acceptedCandidates = (project: Project) => candidatesLabelled(project, PARAPHRASE, 'yes')

/** Those of whose noun someone said that it cannot be made a verb. */
export const candidatesWithNoVerb = (project: Project) => candidatesLabelled(project, CANDIDATE, 'no-verb')

export const nounsWithNoVerb = (project: Project) => new Set(candidatesWithNoVerb(project).map(({ n }) => n))

/** How many of these candidates, by `candidateKey`, no one has answered anything about. */
export const countUntouched = (project: Project, keys: readonly string[]) =>
  project.count(
    `SELECT count(*) FROM json_each(?) c WHERE NOT EXISTS (SELECT 1 FROM items i
       WHERE ${BOTH_KINDS} AND i.key >= c.value AND i.key < c.value || char(10) AND +votes NOTNULL)`,
    JSON.stringify(keys),
  )

export const isTouched = (project: Project, candidate: Candidate) =>
  countUntouched(project, [candidateKey(candidate)]) === 0

/** Whether the candidate has a label: quicker than `isTouched`, which also counts a tie. */
export function isLabelled(project: Project, candidate: Candidate): boolean {
  const key = candidateKey(candidate)
  return project.get(`SELECT 1 FROM ${LABELLED} AND key >= ? AND key < ?`, key, `${key}\n`) !== undefined
}

/** How many labels a pattern has, counting no further than `limit`. */
export const countLabels = (project: Project, pattern: string, limit: number) =>
  project.count(
    `SELECT count(*) FROM (SELECT 1 FROM items WHERE ${BOTH_KINDS} AND grp = ? AND verdict NOTNULL LIMIT ?)`,
    pattern,
    limit,
  )

/** Parts the labels on test candidates from those that may be learned from. */
function splitLabels(project: Project, rows: Iterable<Row>): { test: Label[]; training: Label[] } {
  const locked = testCandidates(project)
  const labels = { test: [] as Label[], training: [] as Label[] }
  for (const row of rows) {
    const label = labelOf(row)
    labels[locked.size > 0 && locked.has(candidateKey(label)) ? 'test' : 'training'].push(label)
  }
  return labels
}

/** The oldest first. */
export function allLabels(project: Project) {
  const rows = linesOf(project, `items WHERE ${IS_ANSWER}`, [], 'ORDER BY changed').map((line) => {
    const keyEnd = line.lastIndexOf('\t')
    return { key: line.slice(0, keyEnd), answer: line.slice(keyEnd + 1) as Answer }
  })
  return splitLabels(project, rows)
}

/** The labels of a frozen gold version. */
export const frozenLabels = (project: Project, gold: string) =>
  splitLabels(
    project,
    project.all(
      `SELECT ${LABEL_COLUMNS} FROM (SELECT i.kind, i.key, g.verdict FROM gold_labels g JOIN items i ON i.id = g.item
       WHERE g.gold = ?) WHERE ${IS_ANSWER}`,
      gold,
    ),
  )

export const labelsOfCandidate = (project: Project, key: string) =>
  project
    .all<Row>(`SELECT ${LABEL_COLUMNS} FROM ${LABELLED} AND key >= ? AND key < ?`, key, `${key}\n`)
    .map(labelOf)

/** Every item of a test sample, answered or not. */
export const testItems = (project: Project) =>
  itemsListedFor(project, 'test', PARAPHRASE).map(({ key }) => parseItemKey(key))

/** The labelled forms of a test sample: those that were asked, and the right ones that people added. */
export function goldOfSample(project: Project, list: string) {
  const asked = itemsOfList(project, list)
    .filter(({ kind }) => kind === PARAPHRASE)
    .map(({ key }) => parseItemKey(key))
  return goldOf(
    [...new Set(asked.map(candidateKey))].flatMap((key) => labelsOfCandidate(project, key)),
    asked,
  )
}
