import { densityRatios } from '../../engine/classify/density/ratios'
import { bandsOf, effectiveSampleSize, weigh } from '../../engine/classify/density/weightings'
import { mostUsefulToLabel } from '../../engine/classify/labelling-order'
import { nearestNeighbours } from '../../engine/classify/neighbours'
import { findSuspects } from '../../engine/classify/suspects'
import type { Finding, WordSummary } from '../../project/instances/findings'
import { isLive } from './live'
import { everyExample, predictRows, type WordTask } from './words'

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

function addWeights({ word, problem, split }: WordTask, source: Draft[], seed: number): WordSummary {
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

function rankTarget({ instances, problem, split }: WordTask): Draft[] {
  const examples = everyExample(split)
  const taught = new Set(split.taught.map(({ row }) => row))
  const open = split.openRows.filter((row) => !taught.has(row))
  const ranked = open.length > 0 ? mostUsefulToLabel(problem, examples, open) : []
  const usefulness = new Map(ranked.map((each) => [each.row, each.usefulness]))
  const unlabelled = split.targetRows.filter((row) => instances[row]!.given === null)
  const predictions = predictRows(problem, examples, unlabelled.length > 0 ? split.targetRows : [])
  return unlabelled.map((row) => {
    const { key } = instances[row]!
    if (taught.has(row)) return { key, usefulness: ALREADY_LABELLED }
    const { label, probability } = predictions.get(row) ?? {}
    return { key, suggested: label, confidence: probability, usefulness: usefulness.get(row) }
  })
}

type IsDecided = (key: string) => boolean

/** What is doubtful in a word's source, how it is weighed, and what of its target to label first. */
export function analyseWord(task: WordTask, isDecided: IsDecided, seed: number) {
  const source = doubtLabels(task, seed)
  const summary = addWeights(task, source, seed)
  task.advance(0.7)
  if (!isLive(task.instances)) addNeighbours(task, source, isDecided)
  task.advance(0.8)
  return { summary, findings: [...source, ...rankTarget(task)] }
}
