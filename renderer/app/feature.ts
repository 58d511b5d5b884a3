import type { Icon } from '@tabler/icons-react'
import type { ComponentType } from 'react'
import type { Localized, WorkflowName } from '../../main/hosts/api/types'
import type { CardView } from '../core/review/cards'
import type { KeyAction } from './keys'

/** An entry of the navigation. */
export interface Screen {
  /** Its address: `#ID`. */
  id: string
  /** The job that it is a step of. One of the project's own is always in the navigation. */
  section: WorkflowName | 'project'
  /** Under `papers`: the paper that it reproduces. */
  paper?: Localized

  title: Localized
  icon: Icon
  load: () => Promise<{ default: ComponentType }>
  /** Which files show it: whole projects (the default), files made for one annotator, or both. */
  shownIn?: 'assignment' | 'both'
}

/** What a feature adds to the window. Each folder exports its own from `index.ts`. */
export interface Feature {
  screens: Screen[]
  /** What the home screen shows under a job's figures. */
  onHome?: { workflow: WorkflowName; Panel: ComponentType }
  /** A queue that is slow to order, and so is ordered ahead of time in a project that has this job. */
  preparedQueue?: { workflow: WorkflowName; queue: string }
  /** A kind of item that has none is shown as a list of its content. */
  cards?: CardView[]
  /** Those of answers need no listing, since they follow from the questions. */
  keys?: Record<string, KeyAction>[]
  /** Headings in the editor of keys. A scope that is named after a kind of item has the kind's title by default. */
  keyScopes?: Record<string, Localized>
}
