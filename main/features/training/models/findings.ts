import type { Prediction } from '../../../core/log/items'
import { cached, type Project } from '../../../core/project'
import { remembered } from '../../../core/remembered'
import { listRuns, runsRevision } from '../../../core/runs'
import type { Band } from '../../../engine/classify/density/ratios'
import type { Reliability } from '../../../engine/classify/suspects/suspicions'
import type { TellingWord } from '../../../engine/classify/evidence'
import { sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { isMany } from '../data/instances'
import { basisRevision } from '../state'

export const ANALYSIS_RUN = 'instance-analysis'
export const CHECK_RUNS = { target: 'target-check', test: 'test-check' }

export interface WordSummary {
  word: string
  /** Of the model behind its suspects. An analysis from before format 4 has none. */
  reliability?: Reliability | null
  /** How many source instances were weighed, and what they are worth under each weighting. */
  weighed: number
  effective: { raw: number; threeLevel: number }
  /** A source instance that shows what each label means. */
  typical: { label: string; key: string }[]
}

export interface AnalysisResult {
  words: WordSummary[]
  telling: { words: TellingWord[]; sourceTexts: number; targetTexts: number }
}

/** What an analysis found about one instance. Whatever does not apply to it is null. */
export interface Finding {
  key: string
  /** The chance that its label is wrong. */
  suspicion: number | null
  mislabelled: number | null
  unlikeness: number | null
  unlike: number | null
  conflicts: string | null
  nearby: string | null
  /** Its density ratio over the mean of its word's. */
  ratio: number | null
  band: Band | null
  /** Its three-level weight. */
  weight: number | null
  suggested: string | null
  confidence: number | null
  usefulness: number | null
}

export const REASONS = ['mislabelled', 'unlike', 'conflict'] as const
export type Reason = (typeof REASONS)[number]

export const hasReason = (finding: Finding | undefined, reason: Reason) =>
  Boolean(finding?.[reason === 'conflict' ? 'conflicts' : reason])

/** The flags are the analysis's, and the answers since may have brought the chance of a wrong label down. */
export const standingReasons = (finding: Finding | undefined) =>
  REASONS.filter(
    (reason) => hasReason(finding, reason) && (reason !== 'mislabelled' || finding!.suspicion! > 0.5),
  )

/** The decision that the analysis points to, for a source instance. */
export function adviceOn(finding: Finding | undefined): Prediction | null {
  if (!finding || finding.suspicion === null) return null
  const verdict = finding.mislabelled ? 'relabel' : finding.unlike ? 'downweight' : 'keep'
  return { verdict, score: finding.suspicion }
}

export const analysisRevision = (project: Project) =>
  `${runsRevision(project, ANALYSIS_RUN)} ${basisRevision(project)}`

/** The analysis of these instances, domains and test set. It may be older than the latest decisions. */
export const currentAnalysis = cached((project) => {
  const [run] = listRuns<{ basis: string }, AnalysisResult>(project, ANALYSIS_RUN, 1)
  return run?.settings.basis === basisRevision(project) ? run : undefined
}, analysisRevision)

export function requireAnalysis(project: Project): void {
  if (!currentAnalysis(project))
    throw new UserError(
      'this needs an analysis; run `mekiki instances analyse` first',
      '先に分析を実行してください',
    )
}

const SELECT = `SELECT key, suspicion, mislabelled, unlikeness, unlike, conflicts, nearby, ratio, band, weight,
  suggested, confidence, usefulness FROM instance_findings WHERE run = ?`

export const findingIn = (project: Project, run: number | undefined, key: string) =>
  project.get<Finding>(`${SELECT} AND key = ?`, run, key)

export const findingOn = (project: Project, key: string) =>
  findingIn(project, currentAnalysis(project)?.id, key)

export const allFindings = cached(
  (project): ReadonlyMap<string, Finding> =>
    new Map(project.all<Finding>(SELECT, currentAnalysis(project)?.id).map((each) => [each.key, each])),
  analysisRevision,
)

const flags = cached((project) => {
  const run = currentAnalysis(project)?.id
  const read = () => ({
    counts: project.get<Record<Reason | 'all', number>>(
      `SELECT count(suspicion) AS "all", count(conflicts) AS conflict,
         count(*) FILTER (WHERE mislabelled) AS mislabelled, count(*) FILTER (WHERE unlike) AS unlike
       FROM instance_findings WHERE run = ?`,
      run,
    )!,
    mislabelled: project
      .all<{ key: string }>('SELECT key FROM instance_findings WHERE run = ? AND mislabelled', run)
      .map(({ key }) => key),
  })
  return remembered(project, 'flags', analysisRevision(project), read, ({ counts }) => isMany(counts.all))
}, analysisRevision)

/** How many instances the analysis ranked, and how many it flagged for each reason. */
export const flaggedCounts = (project: Project) => flags(project).counts

/** The instances flagged as probably mislabelled, if there is an analysis. */
export const mislabelledKeys = (project: Project) => currentAnalysis(project) && flags(project).mislabelled

/** With the label before any correction and its suspicion, against which answers are weighed. */
export type NewFinding = Partial<Finding & { firstLabel: string; firstSuspicion: number }> & { key: string }

export function saveFinding(project: Project, run: number, finding: NewFinding): void {
  const { key, suspicion, mislabelled, unlikeness, unlike, conflicts, nearby, ratio, band, weight } = finding
  project.run(
    `INSERT INTO instance_findings (run, key, suspicion, mislabelled, unlikeness, unlike, conflicts, nearby,
         ratio, band, weight, suggested, confidence, usefulness, first_label, first_suspicion)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [run, key, suspicion, mislabelled, unlikeness, unlike, conflicts, nearby, ratio, band, weight],
    [finding.suggested, finding.confidence, finding.usefulness, finding.firstLabel, finding.firstSuspicion],
  )
}

const BIN_WIDTH = 0.1
/** Ratios beyond this many times the mean share the last bin. */
const LAST_BIN = 3 / BIN_WIDTH

/** The source's density ratios, of one word or of all: their histogram by band, and what they are worth. */
export function weightsOf(project: Project, word?: string) {
  const analysis = currentAnalysis(project)
  const words = analysis?.result.words.filter((each) => word === undefined || each.word === word) ?? []
  const bins = project.all<{ bin: number; band: Band; count: number }>(
    `SELECT min(CAST(ratio / ${BIN_WIDTH} AS INTEGER), ${LAST_BIN}) AS bin, band, count(*) AS count
     FROM instance_findings WHERE run = @run AND ratio NOTNULL
       AND (@word ISNULL OR substr(key, instr(key, ' ') + 1) = @word)
     GROUP BY bin, band`,
    { run: analysis?.id ?? null, word: word ?? null },
  )
  return {
    bins: bins.map(({ bin, band, count }) => ({
      from: bin * BIN_WIDTH,
      to: (bin + 1) * BIN_WIDTH,
      band,
      count,
    })),
    weighed: sum(words.map(({ weighed }) => weighed)),
    effective: {
      raw: sum(words.map(({ effective }) => effective.raw)),
      threeLevel: sum(words.map(({ effective }) => effective.threeLevel)),
    },
  }
}
