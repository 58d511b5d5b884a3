import { densityRatios } from '../../../engine/classify/density/ratios'
import { bandsOf, effectiveSampleSize, weigh } from '../../../engine/classify/density/weightings'
import { mostUsefulToLabel } from '../../../engine/classify/labelling-order'
import { nearestNeighbours } from '../../../engine/classify/neighbours'
import { findSuspects } from '../../../engine/classify/suspects'
import { compareText, groupBy } from '../../../engine/collections'
import { isLive } from '../review/live'
import type { Finding, WordSummary } from './findings'
import { everyExample, type WordTask } from './words'

/** In a word too large to search on demand, this many undecided suspects get their neighbours now. */
const PREPARED_SUSPECTS = 100
const PREPARED_NEIGHBOURS = 100
/** Puts what people have labelled at the end of the labelling order. */
const ALREADY_LABELLED = -1

type Draft = Partial<Finding>

function doubtLabels({ instances, problem, split, advance }: WordTask, seed: number): Draft[] {
  const onProgress = (fraction: number) => advance(0.6 * fraction)
  return findSuspects(problem, split.cleaned, { targetRows: split.openRows, seed, onProgress }).map(
    (suspect) => ({
      key: instances[suspect.row]!.key,
      suspicion: suspect.score,
      suggested: suspect.suggested,
      mislabelled: Number(suspect.isMislabelled),
      unlikeness: suspect.unlikeness,
      unlike: Number(suspect.isUnlikeTarget),
      conflicts:
        suspect.conflicts.length > 0
          ? JSON.stringify(suspect.conflicts.map((row) => instances[row]!.key))
          : null,
    }),
  )
}

function addWeights({ word, problem, split }: WordTask, source: Draft[], seed: number) {
  const rows = split.openRows.length > 0 ? split.cleaned.map(({ row }) => row) : []
  const ratios = weigh(densityRatios(problem, rows, split.openRows, { seed }), 'mean')
  const { bands } = bandsOf(ratios)
  const weights = weigh(ratios, 'three-level')
  for (const [at, ratio] of ratios.entries())
    Object.assign(source[at]!, { ratio, band: bands[at], weight: weights[at] })
  const effective = { raw: effectiveSampleSize(ratios), threeLevel: effectiveSampleSize(weights) }
  return { word, weighed: rows.length, effective }
}

function addNeighbours({ instances, problem, split }: WordTask, source: Draft[], isDecided: IsDecided): void {
  const sourceRows = split.cleaned.map(({ row }) => row)
  const first = Array.from(source.entries())
    .filter(([, { key }]) => !isDecided(key!))
    .sort(([, a], [, b]) => b.suspicion! - a.suspicion!)
    .slice(0, PREPARED_SUSPECTS)
  for (const [at, finding] of first) {
    const near = [sourceRows, split.openRows].flatMap((rows) =>
      nearestNeighbours(problem, sourceRows[at]!, rows, PREPARED_NEIGHBOURS),
    )
    finding.nearby = JSON.stringify(near.map(({ row }) => instances[row]!.key))
  }
}

/** For the target instances outside the test set that came without a label. */
function rankTarget({ instances, problem, split }: WordTask): Draft[] {
  const taught = new Set(split.taught.map(({ row }) => row))
  const open = split.openRows.filter((row) => !taught.has(row))
  const ranked = open.length > 0 ? mostUsefulToLabel(problem, everyExample(split), open) : []
  return [
    ...ranked.map(({ row, usefulness, best }) => ({
      key: instances[row]!.key,
      suggested: best?.label,
      confidence: best?.probability,
      usefulness,
    })),
    ...[...taught]
      .filter((row) => instances[row]!.given === null)
      .map((row) => ({ key: instances[row]!.key, usefulness: ALREADY_LABELLED })),
  ]
}

/** The least suspect instance of each label. */
function typicalOf({ split }: WordTask, source: Draft[]): WordSummary['typical'] {
  const learned = split.cleaned.flatMap(({ label, weight }, at) =>
    weight > 0 ? { label, finding: source[at]! } : [],
  )
  return Array.from(groupBy(learned, ({ label }) => label).values(), (same) => {
    const { label, finding } = same.reduce((a, b) => (b.finding.suspicion! < a.finding.suspicion! ? b : a))
    return { label, key: finding.key! }
  }).sort((a, b) => compareText(a.label, b.label))
}

type IsDecided = (key: string) => boolean

/** What is doubtful in a word's source, how it is weighed, and what of its target to label first. */
export function analyseWord(task: WordTask, isDecided: IsDecided, seed: number) {
  const source = doubtLabels(task, seed)
  const summary: WordSummary = { ...addWeights(task, source, seed), typical: typicalOf(task, source) }
  task.advance(0.7)
  if (!isLive(task.instances)) addNeighbours(task, source, isDecided)
  task.advance(0.8)
  return { summary, findings: [...source, ...rankTarget(task)] }
}
