// The pairs behind a figure, and every pair with what its answers come to.
import type { Project } from '../../../core/project'
import type { DeclaredQuestion } from '../../../core/questions/history'
import { kindNamed } from '../../../core/review/kinds'
import { OPTION_SEPARATOR, type Question } from '../../../core/review/question'
import { groupBy, mean, range, sum } from '../../../engine/collections'
import type { Json } from '../../../formats/table/table'
import { sourceOfKey } from '../keys'
import { isComparison } from '../kinds'
import { allPairs, pairsWithKey, type StoredPair } from '../pairs'
import { answerersOf, distinctBallots, itemKeyOf, type Judged, judgedPairs, meanAnswer } from './judged'
import { categoriesIn, categoriesOf, measureOf } from './measures'

export interface Selection {
  choice?: string
  system?: string
  /** Sets each pair beside this system's on the same source. */
  against?: string
  /** A category that someone's answer is in. */
  answer?: string
  annotator?: string
  search?: string
  order: 'worst' | 'best'
}

/** With `against`, the worst are those where the system is furthest behind. */
export function selectPairs(project: Project, declared: DeclaredQuestion, selection: Selection) {
  const { system, against, answer, annotator, search, order } = selection
  const { valueOf, isFault } = measureOf(declared.question, selection.choice)
  const all = judgedPairs(project, declared)
  const scored = (judged: Judged) => ({ judged, value: meanAnswer(judged.ballot, valueOf) })
  const isSideBySide = against !== undefined && !isComparison(declared)
  const rivals = groupBy(isSideBySide ? all.filter((each) => each.system === against) : [], ({ key }) =>
    sourceOfKey(key),
  )
  const found = search ? new Set(kindNamed(project, declared.kind).keysWith?.(project, search)) : undefined
  const isWanted = (judged: Judged) =>
    (system === undefined || judged.system === system) &&
    (against === undefined || isSideBySide || judged.opponent?.system === against) &&
    (annotator === undefined || judged.ballot.votes.some(([name]) => name === annotator)) &&
    (answer === undefined ||
      judged.ballot.counted.flat().some((vote) => categoriesIn(declared.question, vote).includes(answer)))
  const own = all.filter(isWanted)
  const covered = new Set(isSideBySide ? own.map(({ key }) => sourceOfKey(key)) : [])
  const rows = [...own, ...[...rivals].flatMap(([source, alone]) => (covered.has(source) ? [] : alone))]
    .map((judged) => {
      const rival = judged.system === against ? undefined : rivals.get(sourceOfKey(judged.key))?.[0]
      return { ...scored(judged), beside: rival && scored(rival) }
    })
    .filter(
      ({ judged, beside }) =>
        !found || [judged, beside?.judged].some((each) => each && found.has(itemKeyOf(each))),
    )
  const direction = (order === 'worst') === isFault ? -1 : 1
  const isAlone = ({ beside }: (typeof rows)[number]) => Number(isSideBySide && !beside)
  return rows.sort(
    (a, b) =>
      isAlone(a) - isAlone(b) ||
      direction * (a.value - (a.beside?.value ?? 0) - b.value + (b.beside?.value ?? 0)),
  )
}

/** One row of `selectPairs` with its texts. Its second output is the opponent, or the pair that it is set beside. */
export function shownPair(
  project: Project,
  { kind }: DeclaredQuestion,
  { judged, value, beside }: ReturnType<typeof selectPairs>[number],
) {
  const stored = ({ key, system }: Pick<Judged, 'key' | 'system'>) =>
    pairsWithKey(project, key).find((pair) => pair.system === system)!
  function output(pair: Pick<Judged, 'key' | 'system'>, answered?: { judged: Judged; value: number }) {
    const { id, system, candidate } = stored(pair)
    if (!answered) return { id, system, candidate, answers: null }
    const { key, opponent, ballot } = answered.judged
    // Identical outputs are never put to anyone.
    const item = opponent?.key === key ? null : { kind, key: itemKeyOf(answered.judged) }
    return {
      id,
      system,
      candidate,
      answers: { item, value: answered.value, votes: ballot.votes, rulings: ballot.rulings },
    }
  }
  const second = beside?.judged ?? judged.opponent
  return {
    source: stored(judged).source,
    outputs: [output(judged, { judged, value }), ...(second ? [output(second, beside)] : [])],
  }
}

/** The distinct corrections that count. */
const correctionsOf = ({ ballot }: Judged) => [
  ...new Set(ballot.counted.flat().flatMap(([, , text]) => text ?? [])),
]

export const correctionsBySystem = (project: Project, declared: DeclaredQuestion, system: string) =>
  selectPairs(project, declared, { system, answer: 'corrected', order: 'worst' }).map((row) => {
    const { id, candidate } = shownPair(project, declared, row).outputs[0]!
    return { id, candidate, corrections: correctionsOf(row.judged) }
  })

/** The commonest answer, or null for a tie. Of several choices, those that most people chose. */
function majorityOf(question: Question, { ballot }: Judged): string | null {
  const given = new Set(ballot.counted.flat().flatMap((vote) => categoriesIn(question, vote)))
  const shares = categoriesOf(question)
    .filter(({ name }) => given.has(name))
    .map(({ name }) => ({
      name,
      share: meanAnswer(ballot, (vote) => Number(categoriesIn(question, vote).includes(name))),
    }))
  if (question.type === 'choices') {
    const chosen = shares.flatMap(({ name, share }) => (share > 0.5 ? name : []))
    return chosen.length > 0 ? chosen.join(OPTION_SEPARATOR) : null
  }
  const [first, second] = shares.sort((a, b) => b.share - a.share)
  return first!.share === second?.share ? null : first!.name
}

/** What a pair's answers to one question come to, by the ending of each column's name. */
function summariesOf({
  question,
}: DeclaredQuestion): Record<string, (own: Judged[]) => string | number | null> {
  const { valueOf } = measureOf(question)
  const average = (own: Judged[]) => mean(own.map(({ ballot }) => meanAnswer(ballot, valueOf)))
  const majority = ([own]: Judged[]) => majorityOf(question, own!)
  const answers = (own: Judged[]) => sum(distinctBallots(own).map((ballot) => answerersOf(ballot).size))
  switch (question.type) {
    case 'scale':
      return { mean: average, answers }
    case 'preference':
      return { win_rate: average, answers }
    case 'text':
      return { share: average, corrections: ([own]) => correctionsOf(own!).join('\n') || null, answers }
    case 'yes-no':
      return { majority, share: average, answers }
    default:
      return { majority, answers }
  }
}

/** The pairs in the order in which they were added, or the judged ones from the worst on the first question. */
export function pairTable(
  project: Project,
  questions: DeclaredQuestion[],
  { system, worst, choice }: { system?: string; worst?: boolean; choice?: string },
) {
  const nameOf = (pair: { key: string; system: string }) => pair.key + pair.system
  const parts = questions.map((declared) => ({
    name: declared.isAsked ? declared.name : `${declared.name}@${declared.version}`,
    byPair: groupBy(judgedPairs(project, declared), nameOf),
    summaries: Object.entries(summariesOf(declared)),
  }))
  let pairs = allPairs(project).filter((pair) => system === undefined || pair.system === system)
  if (worst) {
    const { valueOf, isFault } = measureOf(questions[0]!.question, choice)
    pairs = pairs
      .flatMap((pair) => {
        const own = parts[0]!.byPair.get(nameOf(pair))
        return own ? { pair, value: mean(own.map(({ ballot }) => meanAnswer(ballot, valueOf))) } : []
      })
      .sort((a, b) => (isFault ? b.value - a.value : a.value - b.value))
      .map(({ pair }) => pair)
  }
  const references = range(pairs.reduce((most, pair) => Math.max(most, pair.references.length), 0))
  const extras = new Set<string>()
  for (const { extra } of pairs) for (const column in extra) extras.add(column)
  const columns = new Map<string, (pair: StoredPair) => Json | undefined>()
  function add(name: string, read: (pair: StoredPair) => Json | undefined): void {
    if (columns.has(name)) add(`${name}_original`, read)
    else columns.set(name, read)
  }
  for (const field of ['id', 'system', 'source', 'candidate'] as const) add(field, (pair) => pair[field])
  for (const at of references)
    add(at === 0 ? 'reference' : `reference${at + 1}`, (pair) => pair.references[at])
  if (pairs.some(({ context }) => context !== null)) add('context', ({ context }) => context)
  for (const { name, byPair, summaries } of parts) {
    for (const [ending, summarize] of summaries) {
      add(`${name}_${ending}`, (pair) => {
        const own = byPair.get(nameOf(pair))
        return own ? summarize(own) : ending === 'answers' ? 0 : null
      })
    }
  }
  for (const column of extras)
    add(column, ({ extra }) => (extra && Object.hasOwn(extra, column) ? extra[column] : null))
  function* rows(limit = Infinity) {
    for (const pair of pairs.slice(0, limit))
      yield Object.fromEntries(Array.from(columns, ([name, read]) => [name, read(pair) ?? null]))
  }
  return { columns: [...columns.keys()], count: pairs.length, rows }
}
