// How the engine's predictions, as they stood before each answer, compare with people's labels.
import { findItem } from '../../core/log/items'
import type { Project } from '../../core/project'
import { allLists } from '../../core/review/lists'
import { groupBy } from '../../engine/collections'
import { bootstrapInterval, inBlocks } from '../../engine/metrics/resampling'
import {
  type Confusion,
  confusionCell,
  confusionOf,
  emptyConfusion,
  type Scores,
  scoresOf,
  sumConfusions,
} from '../../engine/metrics/scores'
import { candidateKey, itemKey, parseItemKey, patternKey } from '../../engine/paraphrase/items'
import { predictionOf } from './kinds'
import { goldOfSample, PARAPHRASE } from './labels'
import { projectJudge } from './model'

const EXAMPLES_LISTED = 1000

/** Which labels are scored: all of them, or those of one sample. */
export interface InSample {
  list?: string
}

const isTestSample = (project: Project, { list }: InSample) =>
  allLists(project).some(({ id, purpose }) => id === list && purpose === 'test')

/** What Compare judges scores too. */
function testLabels(project: Project, list: string) {
  return goldOfSample(project, list).map((item) => {
    const [key, state] = [itemKey(item), findItem(project, { kind: PARAPHRASE, key: itemKey(item) })]
    // The engine never learns from a test candidate, so what it was not asked in time it can still be asked.
    const { verdict, score } = state?.predicted
      ? { ...state, verdict: state.predicted }
      : predictionOf(projectJudge(project).verdict(item))
    return [key, patternKey(item), verdict, score, item.actual ? 'yes' : 'no']
  })
}

/** SQL for rows of (key, grp, predicted, score, verdict), and its parameters. */
function labelsIn(project: Project, { list }: InSample): [sql: string, parameters: object] {
  const all = `SELECT key, grp, predicted, score, verdict FROM items WHERE kind = '${PARAPHRASE}'`
  if (list === undefined) return [all, {}]
  if (!isTestSample(project, { list }))
    return [
      `${all.replace('WHERE ', 'WHERE +')} AND id IN (SELECT item FROM list_items WHERE list = @list)`,
      { list },
    ]
  const columns = ['key', 'grp', 'predicted', 'score', 'verdict'].map(
    (name, at) => `value ->> ${at} AS ${name}`,
  )
  return [
    `SELECT ${columns.join(', ')} FROM json_each(@rows)`,
    { rows: JSON.stringify(testLabels(project, list)) },
  ]
}

const IS_SCORED = "predicted NOTNULL AND verdict IN ('yes', 'no')"

interface ScoredItem {
  key: string
  predicted: string
  score: number | null
  verdict: string
}

const pairOf = ({ predicted, verdict }: Pick<ScoredItem, 'predicted' | 'verdict'>) => ({
  predicted: predicted === 'yes',
  actual: verdict === 'yes',
})

/** Resampled by candidate, since the forms of one candidate are not independent. */
function intervalsOf(outcomes: ScoredItem[]) {
  const candidates = groupBy(outcomes, ({ key }) => candidateKey(parseItemKey(key)))
  const units = inBlocks([...candidates.values()]).map((own) => confusionOf(own.map(pairOf)))
  const of = (score: keyof Scores) =>
    bootstrapInterval(units, (drawn) => scoresOf(sumConfusions(drawn))[score])
  return { precision: of('precision'), recall: of('recall'), f: of('f'), accuracy: of('accuracy') }
}

const withScores = (confusion: Confusion) => ({
  items: confusion.tp + confusion.fp + confusion.fn + confusion.tn,
  ...confusion,
  ...scoresOf(confusion),
})

/** What keeps the scored items of a test sample from being the ones that were drawn. */
function departuresOf(project: Project, list: string, scored: readonly ScoredItem[]) {
  const drawn = project.all<{ key: string; isAnswered: 0 | 1 }>(
    'SELECT key, votes NOTNULL AS isAnswered FROM list_items JOIN items ON items.id = item WHERE list = ?',
    list,
  )
  const labelled = new Set(scored.map(({ key }) => key))
  const leftOut = drawn.filter(({ key }) => !labelled.has(key))
  const unsettled = leftOut.filter(({ isAnswered }) => isAnswered).length
  return {
    drawn: drawn.length,
    unanswered: leftOut.length - unsettled,
    /** Answered, but with Unsure or in a tie. */
    unsettled,
    added: labelled.size - (drawn.length - leftOut.length),
  }
}

export type Evaluation = ReturnType<typeof evaluate>

export function evaluate(project: Project, scope: InSample) {
  const [labels, parameters] = labelsIn(project, scope)
  const counts = project.all<{ pattern: string; predicted: string | null; verdict: string; count: number }>(
    `SELECT grp AS pattern, predicted, verdict, count(*) AS count FROM (${labels})
     WHERE verdict NOTNULL GROUP BY grp, predicted, verdict`,
    parameters,
  )
  let unpredicted = 0
  const patterns = [...groupBy(counts, ({ pattern }) => pattern)].flatMap(([pattern, rows]) => {
    const confusion = emptyConfusion()
    for (const { predicted, verdict, count } of rows) {
      if (predicted === null) unpredicted += count
      else confusion[confusionCell(predicted === 'yes', verdict === 'yes')] += count
    }
    const scored = withScores(confusion)
    return scored.items > 0 ? [{ pattern, ...scored }] : []
  })

  // Only a random sample stands for anything beyond itself.
  const tested = isTestSample(project, scope) ? project.all<ScoredItem>(labels, parameters) : null
  return {
    ...withScores(sumConfusions(patterns)),
    intervals: tested && intervalsOf(tested),
    /** Labelled items that the engine never predicted, such as forms typed in a blind file. */
    unpredicted,
    sample: tested && departuresOf(project, scope.list!, tested),
    patterns: patterns.sort((a, b) => b.items - a.items),
  }
}

export interface Selection extends InSample {
  pattern?: string
  cells: (keyof Confusion)[]
}

/** The first of the items behind a figure. */
export function itemsBehind(project: Project, { cells, ...selection }: Selection) {
  const cell = "iif(predicted = verdict, 't', 'f') || iif(predicted = 'yes', 'p', 'n')"
  const [labels, parameters] = labelsIn(project, selection)
  const inPattern = selection.pattern === undefined ? '' : 'AND grp = @pattern'
  return project
    .all<ScoredItem>(
      `SELECT key, predicted, score, verdict FROM (${labels})
       WHERE ${IS_SCORED} ${inPattern} AND instr(@cells, ${cell}) LIMIT ${EXAMPLES_LISTED}`,
      { ...selection, ...parameters, cells: cells.join(' ') },
    )
    .map((outcome) => ({
      key: outcome.key,
      ...parseItemKey(outcome.key),
      ...pairOf(outcome),
      score: outcome.score,
    }))
}
