// The one contract for all that a user can ask of Mekiki. The API's procedures and the commands both come from it.

import { z } from 'zod'
import type { Localized } from '../engine/user-error'
import type { ReportTable } from '../formats/report/report'
import type { Rejections } from '../formats/table/table'
import type { Catalog } from './feature'
import type { Project } from './project'

export interface Progress {
  stage: Localized
  /** How much of this stage is done, from 0 to 1. Left out where that cannot be known. */
  fraction?: number
  /** The change is decided, and would be completed even after a kill. */
  isCommitted?: boolean
}

/** Cheap enough to call in a loop: whoever listens does the throttling. */
export type ReportProgress = (progress: Progress) => void

/**
 * What an operation does to its project. With `read` and `change` the project is open when it starts. With the
 * others it calls `open` once its input has been read, so that bad input creates nothing.
 */
export type Access = 'read' | 'change' | 'create' | 'read if named' | 'create if named' | 'none'

export interface Context {
  report: ReportProgress
  projectPath: string | undefined
  open: () => Promise<Project>
  loadCatalog: () => Promise<Catalog>
  /** Whether a job of the same window is changing the project meanwhile. */
  isBusy: boolean
}

export interface ProjectContext extends Context {
  project: Project
}

/** Where a command's results go. */
export interface Printer {
  json: boolean
  /** Of the sentences that explain figures. Headings and errors are in English. */
  readonly language: keyof Localized
  /** JSON Lines with `--json`, otherwise a table whose columns are the rows' keys. */
  rows: (rows: Iterable<object>) => Promise<void>
  /** A table of results. With `--json`, an estimate is three fields. */
  table: (table: ReportTable) => Promise<void>
  /** JSON with `--json`, otherwise a line for each field. */
  object: (result: object) => Promise<void>
  lines: (lines: Iterable<string>) => Promise<void>
  bytes: (pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>) => Promise<void>
  /** A note that is not part of the result. */
  note: (text: string) => void
  /** Says what the figures just printed mean, in the user's language, unless they were JSON. */
  explain: (sentences: readonly Localized[]) => void
  /** Lists the rows left out, for a command that goes on with the rest. */
  rejected: (rejections: Rejections) => void
}

export interface Command<Input, Output> {
  /** As it is typed: `instances add`. */
  name: string
  description: string
  alias?: string
  /** Runs when its group is named alone. */
  isDefault?: boolean
  /** The fields given in order after the project. Every other field that has a description is an option. */
  arguments?: readonly (keyof Input & string)[]
  /** It prints one table of results, so it has `--save-table`. */
  hasTable?: boolean
  /** By default a list prints as rows and anything else as one object. */
  print?(this: void, output: Output, out: Printer, input: Input): unknown
}

type InputOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>

interface Definition<Shape extends z.ZodRawShape, Output, Uses extends Access> {
  /** By default a query reads its project, and anything else changes it. */
  access?: Uses
  input?: Shape
  /** Fields that cannot be given together with the ones listed. */
  excludes?: Partial<Record<keyof Shape, readonly (keyof Shape)[]>>
  /** The same call twice in a row is meant, as with undo. Any other write that is repeated at once runs once. */
  repeats?: boolean
  run(
    context: Uses extends 'read' | 'change' ? ProjectContext : Context,
    input: InputOf<Shape>,
  ): Output | Promise<Output>
  command?: Command<InputOf<Shape>, NoInfer<Output>>
}

type Runs = 'query' | 'mutation' | 'job' | 'stream'

export interface Operation<How extends Runs, Input, Output> {
  runs: How
  title?: Localized
  access: Access
  input: z.ZodObject & z.ZodType<unknown, Input>
  excludes?: Partial<Record<string, readonly string[]>>
  repeats?: boolean
  run(context: Context, input: unknown): Output | Promise<Output>
  command?: Command<Record<string, unknown>, Output>
}

export type AnyOperation = Operation<Runs, unknown, unknown>

const definer =
  <How extends Runs, Extra = unknown>(runs: How, usualAccess: Access) =>
  <Output, Shape extends z.ZodRawShape = Record<never, never>, Uses extends Access = 'read'>(
    definition: Definition<Shape, Output, Uses> & Extra,
  ) =>
    ({ runs, access: usualAccess, ...definition, input: z.object(definition.input) }) as unknown as Operation<
      How,
      z.input<z.ZodObject<Shape>>,
      Output
    >

/** Only reads. The windows run it on a thread of its own, so a slow one holds up no key. */
export const query = definer('query', 'read')

/** Takes milliseconds, because it shares its thread with judging. */
export const mutation = definer('mutation', 'change')

/**
 * Long work. The windows run it in a child process, and cancel it by killing that, so it changes a project only
 * through a run, a staged change or a single transaction. Its output must survive JSON.
 */
export const job = definer<'job', { title: Localized }>('job', 'change')

/** Its output is too large to hold and is printed as it is made, so it has a command and no procedure. */
export const stream = definer('stream', 'read')
