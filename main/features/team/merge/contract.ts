import type { Project } from '../../../core/project'
import type { Localized } from '../../../engine/user-error'

export interface PartChange {
  /** How many things the other copy has and this one lacks. */
  added: number
  /** How many the two have in different versions. This project's are kept, and the user is told. */
  kept?: number
}

/** Data outside the judgment log that a merge carries over: the default export of `NAME.part.ts`. */
export interface ProjectPart {
  /** What is counted, in the plural: "corpus sources". */
  title: Localized
  /** The kinds of run that hold it. A run of any other kind is reported as left behind. */
  runKinds?: readonly string[]
  preview: (project: Project, other: Project) => PartChange
  /** Adds them, all or none, outside any transaction. `other` is untrusted. */
  merge: (project: Project, other: Project) => unknown
}
