// How the engine's predictions, as they stood before each answer, compare with people's labels.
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
import { candidateKey, parseItemKey } from '../../engine/paraphrase/items'
import { PARAPHRASE } from './labels'

const EXAMPLES_LISTED = 1000

/** Which labels are scored: all of them, or those of one sample. */
export interface InSample {
  list?: string
}

/** SQL for rows of (key, grp, predicted, score, verdict). */
function labelsIn({ list }: InSample): string {
  const all = `SELECT key, grp, predicted, score, verdict FROM items WHERE kind = '${PARAPHRASE}'`
  return list === undefined
    ? all
    : `${all.replace('WHERE ', 'WHERE +')} AND id IN (SELECT item FROM list_items WHERE list = @list)`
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
function intervalsOf(project: Project, scope: InSample) {
  const outcomes = project.all<ScoredItem>(`SELECT * FROM (${labelsIn(scope)}) WHERE ${IS_SCORED}`, scope)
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

export function evaluate(project: Project, scope: InSample) {
  const counts = project.all<{ pattern: string; predicted: string | null; verdict: string; count: number }>(
    `SELECT grp AS pattern, predicted, verdict, count(*) AS count FROM (${labelsIn(scope)})
     WHERE verdict NOTNULL GROUP BY grp, predicted, verdict`,
    scope,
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
  const isEstimate = allLists(project).some(({ id, purpose }) => id === scope.list && purpose === 'test')
  return {
    ...withScores(sumConfusions(patterns)),
    intervals: isEstimate ? intervalsOf(project, scope) : null,
    /** Labelled items that the engine never predicted, such as forms typed in a blind file. */
    unpredicted,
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
  const inPattern = selection.pattern === undefined ? '' : 'AND grp = @pattern'
  return project
    .all<ScoredItem>(
      `SELECT * FROM (${labelsIn(selection)})
       WHERE ${IS_SCORED} ${inPattern} AND instr(@cells, ${cell}) LIMIT ${EXAMPLES_LISTED}`,
      { ...selection, cells: cells.join(' ') },
    )
    .map((outcome) => ({ ...parseItemKey(outcome.key), ...pairOf(outcome), score: outcome.score }))
}
