// What a feature tells the rest about itself. All of it loads on demand, so a command starts only what it runs.

import type { Localized } from '../engine/user-error'
import type { ReportSection } from '../formats/report/report'
import type { AnyOperation } from './operation'
import type { Project } from './project'
import type { DeclaredKinds, ItemKind, QueueSource } from './review/kinds'
import type { Workflow } from './workflows'

type Lazy<Value> = () => Promise<{ default: Value }>

export interface OperationTree {
  [name: string]: AnyOperation | OperationTree
}

export interface Feature {
  /** Each module of operations, with the first word of every command in it. */
  operations: readonly { commands: readonly string[]; load: Lazy<OperationTree> }[]
  /** The help for commands that only hold others, such as `instances`. */
  commandGroups?: Record<string, string>
  kinds?: Lazy<readonly ItemKind[]>
  /** The kinds that follow from the questions declared in a project. */
  declaredKinds?: Lazy<readonly DeclaredKinds[]>
  queues?: Lazy<readonly QueueSource[]>
  parts?: Lazy<readonly ProjectPart[]>
  reports?: Lazy<readonly ReportSource[]>
  workflow?: Workflow
}

/** All that the features can keep in a project. */
export interface Catalog {
  kinds: readonly ItemKind[]
  declaredKinds: readonly DeclaredKinds[]
  queues: readonly QueueSource[]
  parts: readonly ProjectPart[]
  workflows: readonly Workflow[]
  /** Only `publish` needs these, so opening a project does not load them. */
  loadReports: () => Promise<readonly ReportSource[]>
}

export interface ReportOptions {
  language: keyof Localized
  /** Whether annotators may be shown by name. Otherwise they are A1, A2… */
  names: boolean
  seed: number
}

/** A feature's share of what `publish` writes. A report is passed around, so it holds none of the data's text. */
export interface ReportSource {
  /** What it reports, as the Publish screen lists it. */
  title: Localized
  /** Quick, because the Publish screen asks after every change. */
  hasResults: (project: Project) => boolean
  /** Called only when there are results. */
  sections: (project: Project, options: ReportOptions) => ReportSection[] | Promise<ReportSection[]>
}

export interface PartChange {
  /** How many things the other copy has and this one lacks. */
  added: number
  /** How many the two have in different versions. This project's are kept, and the user is told. */
  kept?: number
}

/** Data outside the judgment log that a merge carries over. */
export interface ProjectPart {
  /** What is counted, in the plural: "corpus sources". */
  title: Localized
  /** The kinds of run that hold it. A run of any other kind is reported as left behind. */
  runKinds?: readonly string[]
  /** The user's files that it was read from, which no output may replace. */
  sourcePaths?: (project: Project) => string[]
  preview: (project: Project, other: Project) => PartChange
  /** Adds them, all or none, outside any transaction. `other` is untrusted. */
  merge: (project: Project, other: Project) => unknown
}

export async function catalogOf(features: readonly Feature[]): Promise<Catalog> {
  const gather = async <Entry>(loaderOf: (feature: Feature) => Lazy<readonly Entry[]> | undefined) =>
    (await Promise.all(features.flatMap((feature) => loaderOf(feature)?.() ?? []))).flatMap(
      (module) => module.default,
    )
  const [declaredKinds, kinds, queues, parts] = await Promise.all([
    gather(({ declaredKinds }) => declaredKinds),
    gather(({ kinds }) => kinds),
    gather(({ queues }) => queues),
    gather(({ parts }) => parts),
  ])
  const workflows = features.flatMap(({ workflow }) => workflow ?? [])
  return {
    kinds,
    declaredKinds,
    queues,
    parts,
    workflows,
    loadReports: () => gather(({ reports }) => reports),
  }
}

export const loadOperations = async (modules: Feature['operations']): Promise<OperationTree> =>
  Object.assign({}, ...(await Promise.all(modules.map(async ({ load }) => (await load()).default))))

export const isOperation = (node: AnyOperation | OperationTree): node is AnyOperation =>
  typeof node.run === 'function'

export const operationsIn = (tree: OperationTree): AnyOperation[] =>
  Object.values(tree).flatMap((node) => (isOperation(node) ? [node] : operationsIn(node)))
