// What an audit and a search for misleading instances keep. Each figure has a name, and a remark on each of its instances.

import { cached, type Project } from '../../../core/project'
import {
  addRun,
  listRuns,
  retireEarlierRuns,
  type RunPlan,
  runsRevision,
  writeInSlices,
} from '../../../core/runs'
import { TEXT_FAULTS } from '../../../engine/audit/garbled'
import type { ChangedAnswer } from '../../../engine/classify/misleading'
import { getOrCreate } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { findInstance, passageOf } from '../data/instances'
import { testKeys } from '../data/roles'
import { basisRevision, dataRevision, statesIn } from '../state'

export const AUDIT_RUN = 'instance-audit'
export const MISLEADING_RUN = 'instance-misleading'

/** The figures that every audit has. Its classes, pairs and groups are numbered: `rare-1`, `pair-1`, `group-1`. */
export const CHECKS = [
  'copy',
  'near-copy',
  'disagreeing',
  'leak',
  'shared',
  'outlier',
  ...TEXT_FAULTS,
  'rare',
  'missed',
] as const
export type Check = (typeof CHECKS)[number]
export const MISLEADING = 'misleading'
/** The audit shows these too, but they are the analysis's. */
export const SUSPECTS = 'suspects'

export interface RareClass {
  name: string
  word: string
  label: string
  size: number
}

export interface ConfusedPair {
  name: string
  word: string
  /** The commoner mistake takes the first for the second. */
  labels: [string, string]
  mistakes: number
  /** How many instances have either label. */
  size: number
}

export interface FailingGroup {
  /** With `-missed` after it, this names the group's mistakes. */
  name: string
  by: 'domain' | 'word' | 'length' | 'column'
  column?: string
  value: string
  size: number
  missed: number
}

export interface Audit {
  /** How many instances were examined, and how many of them the model answered. */
  size: number
  answered: number
  /** The name of the user's model, where its answers were used. */
  model: string | null
  rareClasses: RareClass[]
  pairs: ConfusedPair[]
  groups: FailingGroup[]
}

export interface MisleadingSearch {
  /** How many source instances there were, and how many of them were left out and refitted. */
  size: number
  refitted: number
  /** How many labels of the target, outside the test set, chose them. */
  scored: number
}

export type AnswerChange = Omit<ChangedAnswer, 'row'> & { key: string }

export interface InstanceRemark {
  figure: string
  key: string
  twin?: string | null
  degree?: number | null
  predicted?: string | null
  changes?: string | null
}

export const remarksRevision = (project: Project) =>
  `${runsRevision(project, AUDIT_RUN)} ${runsRevision(project, MISLEADING_RUN)} ${basisRevision(project)}`

/** The latest run, while it is of these instances, domains and test set. It may be older than the latest decisions. */
const currentRun = <Result>(kind: string) =>
  cached((project) => {
    const [run] = listRuns<{ basis: string }, Result>(project, kind, 1)
    return run?.settings.basis === basisRevision(project) ? run : undefined
  }, remarksRevision)

export const currentAudit = currentRun<Audit>(AUDIT_RUN)
export const currentSearch = currentRun<MisleadingSearch>(MISLEADING_RUN)

/** Call before the work begins, so that a change made meanwhile leaves the run behind. */
export const planOf = (project: Project, kind: string, seed: number) => ({
  kind,
  settings: { basis: basisRevision(project) },
  seed,
  dataVersion: dataRevision(project),
})

export const saveRemarks = <Result>(
  project: Project,
  plan: RunPlan<unknown>,
  remarks: Iterable<InstanceRemark>,
  result: Result,
) =>
  addRun(project, plan, async (run) => {
    await writeInSlices(project, remarks, ({ figure, key, twin, degree, predicted, changes }) =>
      project.run(
        'INSERT INTO instance_remarks (run, figure, key, twin, degree, predicted, changes) VALUES (?, ?, ?, ?, ?, ?, ?)',
        [run, figure, key, twin, degree, predicted, changes],
      ),
    )
    return { result, onPublish: () => retireEarlierRuns(project, plan.kind, run) }
  })

const SELECT =
  'SELECT figure, key, twin, degree, predicted, changes FROM instance_remarks WHERE run IN (?, ?)'
const currentRuns = (project: Project) => [currentAudit(project)?.id, currentSearch(project)?.id]

export const remarksOn = (project: Project, key: string) =>
  project.all<InstanceRemark>(`${SELECT} AND key = ? ORDER BY rowid`, currentRuns(project), key)

/** By figure, then by key, in the order that they are best reviewed in. */
export const allRemarks = cached((project) => {
  const figures = new Map<string, Map<string, InstanceRemark>>()
  for (const remark of project.iterate<InstanceRemark>(`${SELECT} ORDER BY rowid`, currentRuns(project)))
    getOrCreate(figures, remark.figure, () => new Map()).set(remark.key, remark)
  return figures
}, remarksRevision)

/** Refuses a figure that has not been worked out, as an empty list would read as clean data. */
export function remarksOf(project: Project, figure: string): ReadonlyMap<string, InstanceRemark> {
  if (figure === MISLEADING ? !currentSearch(project) : !currentAudit(project))
    throw figure === MISLEADING
      ? new UserError('run `mekiki instances misleading` first', '先に、誤誘導する事例を調べてください')
      : new UserError('this needs an audit; run `mekiki instances audit` first', '先に監査を実行してください')
  const remarks = allRemarks(project).get(figure)
  if (remarks || [...CHECKS, MISLEADING].includes(figure)) return remarks ?? new Map()
  throw new UserError(
    `the audit has no figure "${figure}"; \`mekiki instances audit\` prints their names`,
    `監査の結果に「${figure}」はありません`,
  )
}

const SHOWN_REACH = 40

/** A remark with the instances that it names. It never shows the label of a test instance. */
export function describeRemark(
  project: Project,
  { figure, twin, degree, predicted, changes }: InstanceRemark,
) {
  const stateOf = statesIn(project)
  const show = (key: string) => {
    const instance = findInstance(project, key)!
    const label = testKeys(project).has(key) ? null : stateOf(instance).label
    return { id: instance.id, label, ...passageOf(instance, SHOWN_REACH) }
  }
  return {
    figure,
    twin: twin ? { ...show(twin), similarity: degree ?? null } : null,
    predicted: predicted ?? null,
    gain: figure === MISLEADING ? degree! : null,
    changes: (JSON.parse(changes ?? '[]') as AnswerChange[]).map(({ key, ...change }) => ({
      ...show(key),
      ...change,
    })),
  }
}

/** Only the columns that its figure has. */
export const printedRemark = ({ twin, predicted, gain }: ReturnType<typeof describeRemark>) => ({
  ...(twin && { twin: twin.id, similarity: twin.similarity }),
  ...(predicted !== null && { predicted }),
  ...(gain !== null && { gain }),
})
