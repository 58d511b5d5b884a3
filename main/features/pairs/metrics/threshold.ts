// Sets a threshold on a score, and estimates from the judged random sample how good the kept pairs are.
import type { Project } from '../../../core/project'
import {
  answeredQuestion,
  answeredQuestions,
  type DeclaredQuestion,
  declaredQuestions,
} from '../../../core/questions/history'
import { checkThreshold, chooseThreshold, cutsOf, type JudgedScore } from '../../../engine/pairs/threshold'
import { hashText } from '../../../engine/random'
import { UserError } from '../../../engine/user-error'
import { isComparison } from '../kinds'
import { randomSample } from './queues'
import { goodAnswer, judgedKeys, ratingsOn } from './rated'
import { checkSystem, pairRows, rowsByKey, scoreNamed, valuesOf } from './scores'

/** A few skipped pairs do not end the sample. */
const LEAST_JUDGED_SHARE = 0.95
const MOST_CURVE_POINTS = 200

export interface ThresholdPlan {
  score: string
  question?: string
  good?: string
  system?: string
  /** Keep the pairs at or below the threshold, as for a distance. */
  lower?: boolean
  /** The threshold itself. Without it one is chosen to reach `precision`. */
  at?: number
  precision: number
}

/**
 * The longest start of the random order that has been judged. Pairs judged for any other reason, such as their low
 * scores, are no fair sample, and count only once the order reaches them.
 */
function judgedSample(project: Project, keys: ReadonlySet<string>): string[] {
  const order = randomSample(project, Math.ceil(keys.size / LEAST_JUDGED_SHARE))
  let [judged, end] = [0, 0]
  order.forEach((key, at) => {
    if (keys.has(key) && ++judged >= LEAST_JUDGED_SHARE * (at + 1)) end = at + 1
  })
  return order.slice(0, end).filter((key) => keys.has(key))
}

function questionFor(project: Project, typed: string | undefined): DeclaredQuestion {
  const usual = [...answeredQuestions(project), ...declaredQuestions(project)].find(
    (each) => !isComparison(each),
  )!
  const question = typed === undefined ? usual : answeredQuestion(project, typed)
  if (!isComparison(question)) return question
  throw new UserError(
    `${question.name} compares two candidates, so it cannot tell whether one pair is good; name another question`,
    `${question.name} は 2 つの候補を比べる質問なので、ペアの良し悪しは分かりません。別の質問を指定してください`,
  )
}

/** By row, and turned so that higher is always kept. It is NaN for a pair that cannot be kept. */
function orientedValues(project: Project, plan: Pick<ThresholdPlan, 'score' | 'system' | 'lower'>) {
  const [rows, system] = [pairRows(project), checkSystem(project, plan.system)]
  const isWanted = (row: number) => system === undefined || rows[row]!.system === system
  const values = valuesOf(project, scoreNamed(project, plan.score)).map((value, row) =>
    isWanted(row) ? turned(value, plan) : Number.NaN,
  )
  return { values, pairs: system === undefined ? rows.length : rows.filter((_, row) => isWanted(row)).length }
}

const turned = (value: number, { lower }: Pick<ThresholdPlan, 'lower'>) => (lower ? 0 - value : value)

/** Whether each row is kept. */
export function keptBy(project: Project, plan: ThresholdPlan, threshold: number): (row: number) => boolean {
  const { values } = orientedValues(project, plan)
  return (row) => values[row]! >= turned(threshold, plan)
}

function halvesOf(project: Project, declared: DeclaredQuestion, good: string, values: Float64Array) {
  const ratings = ratingsOn(project, declared, good)
  const sample = judgedSample(project, judgedKeys(project, declared))
  const rowsOf = rowsByKey(project, new Set(sample))
  const [choosing, checking] = [[] as JudgedScore[], [] as JudgedScore[]]
  for (const key of sample) {
    const rating = ratings.get(key)
    const scores = rowsOf
      .get(key)!
      .map((row) => values[row]!)
      .filter((value) => !Number.isNaN(value))
    if (rating === undefined || scores.length === 0) continue
    // The key settles the half, so no pair changes sides as the sample grows.
    ;(hashText(key) % 2 === 0 ? choosing : checking).push({
      score: scores.reduce((a, b) => Math.max(a, b)),
      isGood: declared.question.type === 'scale' ? rating >= Number(good) : rating > 0.5,
    })
  }
  return { choosing, checking, judged: sample.length }
}

export function estimateThreshold(project: Project, plan: ThresholdPlan) {
  const question = questionFor(project, plan.question)
  const good = goodAnswer(question.question, plan.good)
  const { values, pairs } = orientedValues(project, plan)
  const { choosing, checking, judged } = halvesOf(project, question, good, values)
  const cuts = cutsOf(choosing)
  const threshold = plan.at === undefined ? chooseThreshold(cuts, plan.precision) : turned(plan.at, plan)
  const kept = values.filter((value) => value >= (threshold ?? Infinity)).length
  const step = Math.ceil(cuts.length / MOST_CURVE_POINTS)
  return {
    question: { kind: question.kind, title: question.title },
    good,
    /** Null where the sample shows none that reaches the precision asked for. */
    threshold: threshold === undefined ? null : turned(threshold, plan),
    pairs,
    kept,
    judged,
    choosing: choosing.length,
    checking: checking.length,
    // A threshold that the user gives may have been read off the curve, so it too is checked on the other half alone.
    ...checkThreshold(checking, threshold ?? Infinity),
    /** On the choosing half. */
    curve: cuts
      .filter((_, at) => (cuts.length - 1 - at) % step === 0)
      .map((cut) => ({
        threshold: turned(cut.threshold, plan),
        precision: cut.good / cut.kept,
        kept: cut.kept / choosing.length,
      })),
  }
}

export type ThresholdEstimate = ReturnType<typeof estimateThreshold>

export function whyNoThreshold(
  { judged, choosing }: ThresholdEstimate,
  { score, precision }: ThresholdPlan,
): UserError {
  if (judged === 0)
    return new UserError(
      'the random sample has not been judged yet; judge it on the Metrics screen, or list it with "mekiki pairs sample"',
      '無作為サンプルがまだ判定されていません。「自動評価」画面で判定するか、mekiki pairs sample で一覧を出してください',
    )
  return new UserError(
    `the ${choosing} judged pairs that choose the threshold show none at which ${score} reaches a precision of ${precision}; judge more of the sample, ask for less, or try another score`,
    `しきい値を選ぶための判定済み ${choosing} ペアでは、${score} の適合率が ${precision} に届くしきい値がありません。サンプルをさらに判定するか、目標を下げるか、別のスコアを試してください`,
  )
}
