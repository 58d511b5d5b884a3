// The score against the number of labels: the target's or, where it has none, the source's.

import type { z } from 'zod'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, listRuns, retireEarlierRuns } from '../../../core/runs'
import { range } from '../../../engine/collections'
import { scoreClasses } from '../../../engine/metrics/class-scores'
import type { Interval } from '../../../engine/metrics/resampling'
import { scoreAccuracy } from '../../../engine/metrics/systems'
import { hashText } from '../../../engine/random'
import { runWords } from '../classify/run-words'
import { LABEL_KIND } from '../data/instances'
import { thesaurusOf } from '../data/thesaurus'
import { dataRevision } from '../state'
import { type Design, planTrials } from './design'
import { evaluationSettings, withStaleness } from './evaluations'
import { foldOfTrial, type Trial } from './systems'

const CURVE_RUN = 'instance-curve'
/** Each point has half the labels of the next, as the first labels teach the most. */
const HALVINGS = 4

export const curveSettings = evaluationSettings.pick({ classifier: true, folds: true, seed: true })

type CurveSettings = z.infer<typeof curveSettings>

export interface CurvePoint {
  /** How many of the counted labels were learned from; in a cross-validation, in the average fold. */
  labels: number
  /** Whether the whole source was learned from as well. */
  withSource: boolean
  accuracy: number
  interval: Interval
  macroF1: number
  macroF1Interval: Interval | null
}

export interface Curve {
  design: Design
  counts: 'target' | 'source'
  scored: number
  points: CurvePoint[]
}

export const latestCurve = (project: Project) =>
  withStaleness(project, listRuns<CurveSettings, Curve>(project, CURVE_RUN, 1))[0] ?? null

/** Labels that came in a file are taken at random. Those given here follow in the order that they were given in. */
function placesOf(project: Project, keys: string[], seed: number): Map<string, number> {
  const given = project.all<{ key: string; first: number }>(
    `SELECT i.key, min(e.seq) AS first FROM items i JOIN events e ON e.item = i.id
     WHERE i.kind = ? AND (e.queue GLOB 'labelling:*' OR e.queue GLOB 'list:*') GROUP BY i.id`,
    LABEL_KIND,
  )
  const firsts = new Map(given.map(({ key, first }) => [key, first]))
  const ranked = keys
    .map((key) => ({ key, rank: firsts.get(key) ?? -hashText(key, seed + 1) }))
    .sort((a, b) => a.rank - b.rank)
  return new Map(ranked.map(({ key }, place) => [key, place]))
}

/** Null where there is nothing to score on. */
export async function drawCurve(project: Project, settings: CurveSettings, report: ReportProgress) {
  const { classifier, seed } = settings
  const plan = { kind: CURVE_RUN, settings, seed, dataVersion: dataRevision(project) }
  const trials = planTrials(project, settings)
  if (!trials) return null

  const { design, words, folds } = trials
  const counts = words.some(({ trial }) => trial.split.labelledTarget.length > 0) ? 'target' : 'source'
  function countedIn({ split, hindsightRows }: Trial) {
    if (counts === 'target') return split.labelledTarget
    return hindsightRows.size > 0 ? split.baseline : split.cleaned.filter(({ weight }) => weight > 0)
  }
  const places = placesOf(
    project,
    words.flatMap(({ keys, trial }) => countedIn(trial).map(({ row }) => keys[row]!)),
    seed,
  )
  const sizes = [...new Set(range(HALVINGS + 1).map((halvings) => Math.ceil(places.size / 2 ** halvings)))]
  const points = [
    ...(counts === 'target' ? [...sizes, 0].map((size) => ({ size, withSource: true })) : []),
    ...sizes.map((size) => ({ size, withSource: false })),
  ]

  const steps = points.flatMap((point) => folds.map((fold) => ({ ...point, fold })))
  const work = words.map(({ instances, keys, trial }) => {
    const counted = countedIn(trial).map((example) => ({ example, place: places.get(keys[example.row]!)! }))
    return { instances, plan: { trial, classifier, counted }, steps }
  })
  const labels = await runWords('curve', work, thesaurusOf(project), report)
  const tests = words.flatMap(({ word, trial }) =>
    folds.flatMap((fold) => foldOfTrial(trial, fold).tests.map(({ label }) => ({ word, actual: label }))),
  )

  const scored = points.map(({ size, withSource }, point): CurvePoint => {
    const answers = labels.flatMap((own) =>
      own.slice(point * folds.length, (point + 1) * folds.length).flat(),
    )
    const items = tests.map((test, at) => ({ ...test, answer: answers[at]! }))
    const { accuracy, interval } = scoreAccuracy(
      items.map(({ actual, answer }) => Number(actual === answer)),
      null,
      seed,
    )
    const { macroF1, macroF1Interval } = scoreClasses(items, null)
    const learned = design.scoredOn === 'folds' ? Math.round(size * (1 - 1 / design.folds)) : size
    return { labels: learned, withSource, accuracy, interval, macroF1, macroF1Interval }
  })
  const result: Curve = {
    design,
    counts,
    scored: tests.length,
    points: scored.sort((a, b) => a.labels - b.labels),
  }
  return addRun(project, plan, (run) => ({
    result,
    onPublish: () => retireEarlierRuns(project, CURVE_RUN, run),
  }))
}
