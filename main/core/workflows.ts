// The jobs that a user comes to do. They are called workflows here, because a job is an operation that takes long.

import type { Interval } from '../engine/metrics/resampling'
import type { Localized } from '../engine/user-error'
import type { Table } from '../formats/table/table'
import type { Project } from './project'

/** Each but the last has a feature of the same name. */
export const WORKFLOWS = ['pairs', 'training', 'light-verbs', 'ranking', 'team', 'papers'] as const

export type WorkflowName = (typeof WORKFLOWS)[number]

export interface HeadlineFigure {
  title: Localized
  value: number | null
  format: 'count' | 'share' | 'score'
  interval?: Interval | null
  /** One sentence on what it means. */
  meaning: Localized
  /** The address of the screen that shows what is behind it. */
  screen: string
}

export interface NextStep {
  title: Localized
  reason: Localized
  screen: string
  /** The command that does the same, without `mekiki` and the project. */
  command?: string
  /** Among several jobs' steps the highest comes first: -1 where it is fine to stop, 1 where others are waiting. */
  urgency?: -1 | 0 | 1
}

/** What someone has brought. `table` is the start of the first file, if that is one. */
export interface BroughtFiles {
  paths: readonly string[]
  table?: Table
}

export interface WorkflowGuide {
  standing: (project: Project) => { figures: HeadlineFigure[]; next: NextStep }
  /** How surely these files are for this job: 0 if it cannot take them, up to 3 if their columns say so. */
  fits?: (files: BroughtFiles) => number
}

export interface Workflow {
  name: WorkflowName
  /** Asked whenever a project changes, so it has to be quick. */
  isInUse: (project: Project) => boolean
  load: () => Promise<{ default: WorkflowGuide }>
}

export const chosenWorkflows = (project: Project) => project.setting<WorkflowName[]>('workflows') ?? []

/** Those that were chosen, in that order, and then any other whose data the project holds. */
export function workflowsOf(project: Project) {
  const inUse = project.catalog.workflows.flatMap(({ name, isInUse }) => (isInUse(project) ? name : []))
  return [...new Set([...chosenWorkflows(project), ...inUse])].map((name) => ({
    name,
    isInUse: inUse.includes(name),
  }))
}

/** Where every job ends. */
export const PUBLISH_STEP: NextStep = {
  title: { en: 'Publish the results', ja: '結果を書き出す' },
  reason: {
    en: 'One click writes a report, with its tables and charts.',
    ja: '表とグラフを含むレポートを、クリック 1 回で書き出します。',
  },
  screen: 'publish',
  command: 'publish',
  urgency: -1,
}
