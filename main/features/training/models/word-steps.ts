// What a thread does with one word of a project. It has no project to ask, so its plan holds all that it needs.
import { bandsOf, densityRatios, effectiveSampleSize, weigh } from '../../../engine/classify/density/ratios'
import { nearestNeighbours } from '../../../engine/classify/evidence'
import { canLearnFrom, rowsOf, type TrainingExample } from '../../../engine/classify/instance'
import { mostUsefulToLabel } from '../../../engine/classify/labelling-order'
import { type Classifier, predict } from '../../../engine/classify/predict'
import type { Problem } from '../../../engine/classify/problem'
import { findSuspects, findUnlike } from '../../../engine/classify/suspects/find-suspects'
import { compareText, groupBy } from '../../../engine/collections'
import type { Advance } from '../classify/word-work'
import type { Split } from '../state'
import type { NewFinding, WordSummary } from './findings'

/** In a word too large to search on demand, this many undecided suspects get their neighbours now. */
const PREPARED_SUSPECTS = 100
const PREPARED_NEIGHBOURS = 100
/** Puts what people have labelled at the end of the labelling order. */
const ALREADY_LABELLED = -1

/** All that may be learned from: the cleaned source, and the target's labels outside the test set. */
export const everyExample = ({ cleaned, labelledTarget }: Split) => [...cleaned, ...labelledTarget]

/** The prediction for each of the rows, by row; none if there is nothing to learn from. */
export function predictRows(
  problem: Problem,
  examples: readonly TrainingExample[],
  rows: readonly number[],
  classifier?: Classifier,
) {
  const canLearn = rows.length > 0 && canLearnFrom(examples)
  const predictions = canLearn ? predict(problem, examples, rows, classifier) : []
  return new Map(predictions.map(({ row, probabilities }) => [row, probabilities[0]!]))
}

export const predictTarget = (problem: Problem, split: Split) => (classifier: Classifier) =>
  predictRows(problem, everyExample(split), split.targetRows, classifier)

/** What people have made of a word's labels, by row. */
export interface Past {
  /** For each corrected label, the one before. */
  firstLabels: ReadonlyMap<number, string>
  /** The labels that a person has read, and kept or corrected. */
  confirmed: ReadonlySet<number>
}

interface WordPlan extends Past {
  /** Of each row. */
  keys: string[]
  seed: number
  /** How many instances all the words have. */
  jobSize: number
}

interface AnalysisPlan extends WordPlan {
  split: Split
  /** The rows that may need their neighbours found now. */
  undecidedRows: ReadonlySet<number>
}

/** What one step finds. The steps' findings about one instance make up its Finding. */
interface PartialAnalysis {
  findings: NewFinding[]
  summary?: Partial<WordSummary>
}

/** The findings on the labels of `examples`. Those of `others` are only learned from. */
export const checkWord =
  (
    problem: Problem,
    { keys, examples, ...options }: WordPlan & { examples: TrainingExample[]; others?: TrainingExample[] },
  ) =>
  (_: undefined, onProgress: Advance) => {
    const { suspects, reliability } = findSuspects(problem, examples, { ...options, onProgress })
    const findings = suspects.map(({ row, conflicts, ...suspect }, at): NewFinding => ({
      key: keys[row]!,
      suspicion: suspect.score,
      firstLabel: options.firstLabels.get(row) ?? examples[at]!.label,
      firstSuspicion: suspect.firstScore,
      suggested: suspect.suggested,
      mislabelled: Number(suspect.isMislabelled),
      conflicts: conflicts.length > 0 ? JSON.stringify(conflicts.map((other) => keys[other])) : null,
    }))
    return { findings, reliability }
  }

function doubtLabels(problem: Problem, plan: AnalysisPlan, onProgress: Advance): PartialAnalysis {
  const { findings, reliability } = checkWord(problem, { ...plan, examples: plan.split.cleaned })(
    undefined,
    onProgress,
  )
  addNeighbours(problem, plan, findings)
  return { findings, summary: { reliability, typical: typicalOf(plan.split, findings) } }
}

function addNeighbours(
  problem: Problem,
  { keys, split, undecidedRows }: AnalysisPlan,
  source: NewFinding[],
): void {
  const sourceRows = rowsOf(split.cleaned)
  const first = Array.from(source.entries())
    .filter(([at]) => undecidedRows.has(sourceRows[at]!))
    .sort(([, a], [, b]) => b.suspicion! - a.suspicion!)
    .slice(0, PREPARED_SUSPECTS)
  for (const [at, finding] of first) {
    const near = [sourceRows, split.openRows].flatMap((rows) =>
      nearestNeighbours(problem, sourceRows[at]!, rows, PREPARED_NEIGHBOURS),
    )
    finding.nearby = JSON.stringify(near.map(({ row }) => keys[row]))
  }
}

/** The least suspect instance of each label. */
function typicalOf(split: Split, source: NewFinding[]): WordSummary['typical'] {
  const learned = split.cleaned.flatMap(({ label, weight }, at) =>
    weight > 0 ? { label, finding: source[at]! } : [],
  )
  return Array.from(groupBy(learned, ({ label }) => label).values(), (same) => {
    const { label, finding } = same.reduce((a, b) => (b.finding.suspicion! < a.finding.suspicion! ? b : a))
    return { label, key: finding.key }
  }).sort((a, b) => compareText(a.label, b.label))
}

function weighSource(problem: Problem, { keys, split, seed }: AnalysisPlan): PartialAnalysis {
  const rows = split.openRows.length > 0 ? rowsOf(split.cleaned) : []
  const ratios = weigh(densityRatios(problem, rows, split.openRows, { seed }), 'mean')
  const { bands } = bandsOf(ratios)
  const weights = weigh(ratios, 'three-level')
  const effective = { raw: effectiveSampleSize(ratios), threeLevel: effectiveSampleSize(weights) }
  return {
    findings: rows.map((row, at) => ({
      key: keys[row]!,
      ratio: ratios[at],
      band: bands[at],
      weight: weights[at],
    })),
    summary: { weighed: rows.length, effective },
  }
}

function flagUnlike(problem: Problem, { keys, split, seed }: AnalysisPlan): PartialAnalysis {
  const rows = rowsOf(split.cleaned)
  const findings = findUnlike(problem, rows, split.openRows, seed).map(
    ({ unlikeness, isUnlikeTarget }, at) => ({
      key: keys[rows[at]!]!,
      unlikeness,
      unlike: Number(isUnlikeTarget),
    }),
  )
  return { findings }
}

/** For the target instances outside the test set that came without a label. */
function rankTarget(problem: Problem, { keys, split }: AnalysisPlan): PartialAnalysis {
  const labelled = new Set(split.labelledTarget.map(({ row }) => row))
  const open = split.openRows.filter((row) => !labelled.has(row))
  const ranked = open.length > 0 ? mostUsefulToLabel(problem, everyExample(split), open) : []
  const findings = [
    ...ranked.map(({ row, usefulness, best }) => ({
      key: keys[row]!,
      suggested: best?.label,
      confidence: best?.probability,
      usefulness,
    })),
    ...[...labelled]
      .filter((row) => problem.instances[row]!.label === undefined)
      .map((row) => ({ key: keys[row]!, usefulness: ALREADY_LABELLED })),
  ]
  return { findings }
}

const analysisSteps = { doubtLabels, weighSource, flagUnlike, rankTarget }
export const ANALYSIS_STEPS = Object.keys(analysisSteps) as (keyof typeof analysisSteps)[]

/** What is doubtful in a word's source, how it is weighed, and what of its target to label first. */
export const analyseWord =
  (problem: Problem, plan: AnalysisPlan) => (step: keyof typeof analysisSteps, advance: Advance) =>
    analysisSteps[step](problem, plan, advance)
