// The suspects of the source, the target or the test set, as the reviewer's answers so far have corrected them.
import type { ChangedItem } from '../../../core/log/follower'
import { kindRevision } from '../../../core/log/items'
import { cached, type Project } from '../../../core/project'
import { listRuns, runsRevision } from '../../../core/runs'
import { type Doubt, logOddsOf, Recalibration, WORTHWHILE } from '../../../engine/classify/suspects/outlook'
import type { Instance } from '../../../engine/classify/instance'
import { compareText, firstIndex, getOrCreate, groupBy } from '../../../engine/collections'
import { CHECK_KIND, DECISION_KIND, wordOfKey } from '../data/instances'
import {
  analysisRevision,
  CHECK_RUNS,
  currentAnalysis,
  type Finding,
  findingIn,
  type WordSummary,
} from '../models/findings'
import type { Past } from '../models/word-steps'
import { basisRevision, correctionOf, currentAnswers, dataRevision, firstLabelOf } from '../state'

/** The sets whose labels are checked apart from training. */
export const CHECKED_ROLES = ['target', 'test'] as const
export type CheckedRole = (typeof CHECKED_ROLES)[number]
export type RankedRole = 'source' | CheckedRole

export const kindFor = (role: RankedRole) => (role === 'source' ? DECISION_KIND : CHECK_KIND)

export interface CheckResult {
  words: Pick<WordSummary, 'word' | 'reliability'>[]
}

export const checksRevision = (project: Project) =>
  [...CHECKED_ROLES.map((role) => runsRevision(project, CHECK_RUNS[role])), basisRevision(project)].join(' ')

/** The latest ranking of a role's labels, if it is of these instances. */
export function rankingRun(project: Project, role: RankedRole) {
  if (role === 'source') return currentAnalysis(project)
  const [run] = listRuns<{ basis: string }, CheckResult>(project, CHECK_RUNS[role], 1)
  return run?.settings.basis === basisRevision(project) ? run : undefined
}

/** The context of a decision that was made by filter. No one has read its instance. */
export const BY_FILTER = { byFilter: true }

const wasRead = new WeakMap<ChangedItem, boolean>()
const isRead = (project: Project, item: ChangedItem) =>
  getOrCreate(
    wasRead,
    item,
    () =>
      project.get(
        'SELECT 1 FROM answers a JOIN events e ON e.seq = a.event WHERE a.item = ? AND e.context IS NOT ?',
        item.id,
        JSON.stringify(BY_FILTER),
      ) !== undefined,
  )

const CONFIRMING = new Set<string | null | undefined>(['keep', 'relabel'])

/** Gives the function that says what people have made of one word's labels. */
export function pastsIn(project: Project, role: RankedRole) {
  const answers = currentAnswers(project)
  const answered = answers.itemsOf(kindFor(role))
  return (keys: readonly string[], instances: readonly Instance[]): Past => {
    const [firstLabels, confirmed] = [new Map<number, string>(), new Set<number>()]
    for (const [row, key] of keys.entries()) {
      const item = answered.get(key)
      if (item && CONFIRMING.has(item.verdict) && isRead(project, item)) confirmed.add(row)
      const first =
        correctionOf(answers, key) && firstLabelOf(project, { key, given: instances[row]!.label ?? null })
      if (first) firstLabels.set(row, first)
    }
    return { firstLabels, confirmed }
  }
}

type RankedDoubt = Doubt & { key: string; label: string | null; score: number }

function doubtsIn(project: Project, role: RankedRole) {
  // An analysis from before format 4 has neither of the first two.
  const rows = project.all<Omit<RankedDoubt, keyof Doubt>>(
    `SELECT first_label AS label, coalesce(first_suspicion, suspicion) AS score, key FROM instance_findings
     WHERE run = ? AND suspicion NOTNULL ORDER BY score DESC, key`,
    rankingRun(project, role)?.id,
  )
  const groups = new Map<string, number>()
  const doubts = rows.map(({ key, label, score }): RankedDoubt => {
    const group = getOrCreate(groups, `${wordOfKey(key)}\0${label}`, () => groups.size)
    return { key, label, score, logOdds: logOddsOf(score), group }
  })
  return {
    doubts,
    byKey: new Map(doubts.map((doubt) => [doubt.key, doubt])),
    groups: [...groupBy(doubts, ({ group }) => group).values()],
  }
}

class Ranking {
  /** Those that a person has read, and whether the label was wrong. */
  private readonly checked: (RankedDoubt & { isWrong: boolean })[] = []
  private readonly answered: ReadonlyMap<string, ChangedItem>
  private readonly recalibration: Recalibration

  constructor(
    project: Project,
    role: RankedRole,
    private readonly found: ReturnType<typeof doubtsIn>,
  ) {
    const answers = currentAnswers(project)
    this.answered = answers.itemsOf(kindFor(role))
    for (const item of this.answered.values()) {
      const doubt = found.byKey.get(item.key)
      if (!doubt || !item.verdict || !isRead(project, item)) continue
      const isCorrected = (correctionOf(answers, item.key) ?? doubt.label) !== doubt.label
      // Far down the ranking, an instance is left out for other reasons than its label.
      const isWrong = isCorrected || (item.verdict === 'misleading' && doubt.score >= WORTHWHILE)
      if (isWrong || CONFIRMING.has(item.verdict)) this.checked.push({ ...doubt, isWrong })
    }
    this.recalibration = new Recalibration(this.checked, found.groups.length)
  }

  /** The finding with its suspicion corrected, where it is still undecided. */
  corrected<Found extends Pick<Finding, 'key' | 'suspicion'> | undefined>(finding: Found): Found {
    const doubt = finding && this.checked.length > 0 ? this.found.byKey.get(finding.key) : undefined
    return doubt && this.isLeft(doubt)
      ? { ...finding, suspicion: this.recalibration.chanceOf(doubt) }
      : finding
  }

  /** In no useful order. */
  get members(): string[] {
    return this.found.doubts.map(({ key }) => key)
  }

  /** The likeliest to be wrong first. Each group keeps its own order, so they are merged as they are asked for. */
  *keys(word?: string): Generator<string> {
    const headOf = (group: RankedDoubt[], at: number) => ({
      group,
      at,
      key: group[at]!.key,
      chance: this.recalibration.chanceOf(group[at]!),
    })
    type Head = ReturnType<typeof headOf>
    const compare = (a: Head, b: Head) => a.chance - b.chance || compareText(b.key, a.key)
    const heads = this.found.groups
      .filter(([first]) => isOf(first!, word))
      .map((group) => headOf(group, 0))
      .sort(compare)
    for (let head = heads.pop(); head; head = heads.pop()) {
      yield head.key
      if (head.at + 1 === head.group.length) continue
      const next = headOf(head.group, head.at + 1)
      heads.splice(
        firstIndex(heads.length, (at) => compare(heads[at]!, next) > 0),
        0,
        next,
      )
    }
  }

  outlook(word?: string) {
    const left = this.found.doubts.filter((doubt) => this.isLeft(doubt) && isOf(doubt, word))
    const checked = this.checked.filter((doubt) => isOf(doubt, word))
    return {
      checked: checked.length,
      foundWrong: checked.filter(({ isWrong }) => isWrong).length,
      undecided: left.length,
      ...this.recalibration.outlookOn(left),
    }
  }

  private isLeft({ key }: RankedDoubt): boolean {
    return !this.answered.get(key)?.verdict
  }
}

const isOf = ({ key }: RankedDoubt, word: string | undefined) => word === undefined || wordOfKey(key) === word

function rankingFor(role: RankedRole) {
  const revision = role === 'source' ? analysisRevision : checksRevision
  const found = cached((project) => doubtsIn(project, role), revision)
  const answersRevision = (project: Project) => kindRevision(project, kindFor(role))
  return cached(
    (project) => new Ranking(project, role, found(project)),
    revision,
    dataRevision,
    answersRevision,
  )
}

const RANKINGS = { source: rankingFor('source'), target: rankingFor('target'), test: rankingFor('test') }

export const rankingOf = (project: Project, role: RankedRole) => RANKINGS[role](project)

/** What the latest check of its set found about a target or test instance. */
export function checkOn(project: Project, key: string): Finding | undefined {
  for (const role of CHECKED_ROLES) {
    const finding = findingIn(project, rankingRun(project, role)?.id, key)
    if (finding) return rankingOf(project, role).corrected(finding)
  }
  return undefined
}
