import type { Localized } from '../engine/user-error'

export interface Progress {
  stage: Localized
  /** How much of this stage is done, from 0 to 1. Left out where that cannot be known. */
  fraction?: number
  /** The change is decided, and would be completed even after a kill. */
  isCommitted?: boolean
}

/** Cheap enough to call in a loop: whoever listens does the throttling. */
export type ReportProgress = (progress: Progress) => void

const SAVING = { en: 'Saving', ja: '保存しています' }

/** Reports the writing of an intake, which can no longer be cancelled. */
export const reportWritten = (report: ReportProgress) => (fraction: number) =>
  report({ stage: SAVING, fraction, isCommitted: true })

export interface Job<Input, Output> {
  name: string
  title: Localized
  run: (input: Input, report: ReportProgress) => Output | Promise<Output>
}

/**
 * Long work. It is the default export of `NAME.job.ts`; the windows run it in a child process and the
 * command line in its own. Cancelling kills that process, so a job changes a project only through a staged
 * run, an intake or a single transaction. Its input and output must survive JSON.
 */
export const defineJob = <Input, Output>(job: Job<Input, Output>) => job
