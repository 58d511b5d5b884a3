// Makes a tRPC procedure of each operation. A query runs on the reading thread, and anything else on the writing one.

import { setTimeout as sleep } from 'node:timers/promises'
import {
  initTRPC,
  type TRPCMutationProcedure,
  type TRPCQueryProcedure,
  type TRPCRouterRecord,
} from '@trpc/server'
import { z } from 'zod'
import { core } from '../../core'
import { type Feature, isOperation, loadOperations, type OperationTree } from '../../core/feature'
import { openProject } from '../../core/open'
import type { AnyOperation, Operation } from '../../core/operation'
import { checkedInput, perform } from '../../core/perform'
import { type Project, revisionOf } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { FEATURES, loadCatalog } from '../../features'
import { describeError } from '../../formats/describe-error'
import type { JobRunner, Ticket } from './jobs'

/** The two clicks of a double click are no further apart. */
const DOUBLE_CLICK_MS = 500

export interface CallContext {
  /** The project that the calling window shows. */
  projectPath: string | undefined
  /** Those this thread has open, by path. */
  projects: Map<string, Project>
  jobs: JobRunner
}

const t = initTRPC.context<CallContext>().create({
  errorFormatter({ shape, error }) {
    const words = describeError(error.cause ?? error)
    return { ...shape, message: words.en, data: { code: shape.data.code, httpStatus: 400, words } }
  },
})

const catalog = await loadCatalog()

/** By project. */
const lastWrites = new Map<string | undefined, { call: string; at: number; output: Promise<unknown> }>()

let lastKeyAt = -Infinity

/** A write that is the same as the one just before it gives that one's result. */
function once(
  projectPath: string | undefined,
  call: string,
  write: () => Promise<unknown>,
): Promise<unknown> {
  const [last, at] = [lastWrites.get(projectPath), performance.now()]
  if (last?.call === call && at - last.at < DOUBLE_CLICK_MS) return last.output
  const output = write()
  lastWrites.set(projectPath, { call, at, output })
  return output
}

function procedureOf(operation: AnyOperation, name: string[]) {
  async function call({ projectPath, projects, jobs }: CallContext, input: unknown) {
    const kept = operation.access === 'none' ? undefined : projects.get(projectPath ?? '')
    // Only this thread can still read a file that has been moved or deleted, so a copy of it is made here.
    const isRescue = operation.runs === 'job' && operation.access === 'read' && kept?.loss === 'moved'
    if (operation.runs !== 'query' && !isRescue) kept?.checkFile()
    if (operation.runs === 'job' && !isRescue) {
      checkedInput(operation, input)
      return jobs.start(operation.title!, { name, input, projectPath })
    }
    const keptProject = (path: string) => getOrCreate(projects, path, () => openProject(path, { catalog }))
    const output = await perform(operation, input, {
      loadCatalog,
      projectPath,
      keptProject,
      isBusy: jobs.statuses(projectPath).length > 0,
    })
    // Keys are left out, as a job is expected to miss the answers that are given while it runs.
    if (operation.access === 'change' && !operation.repeats) jobs.noteChange(projectPath)
    return isRescue ? jobs.ticketFor(output) : output
  }
  const procedure = t.procedure.input((input) => input)
  if (operation.runs === 'query') return procedure.query(({ ctx, input }) => call(ctx, input))
  return procedure.mutation(({ ctx, input }) => {
    if (!operation.repeats)
      return once(ctx.projectPath, JSON.stringify([name, input]), () => call(ctx, input))
    lastWrites.delete(ctx.projectPath)
    // Only keys are meant to repeat.
    lastKeyAt = performance.now()
    ctx.jobs.giveWay()
    return call(ctx, input)
  })
}

const proceduresOf = (tree: OperationTree, above: string[] = []): TRPCRouterRecord =>
  Object.fromEntries(
    Object.entries(tree).flatMap(([name, node]) => {
      if (!isOperation(node)) return [[name, proceduresOf(node, [...above, name])]]
      return node.runs === 'stream'
        ? []
        : [[name, procedureOf(node, [...above, name]) as TRPCRouterRecord[string]]]
    }),
  )

type Procedure<
  How,
  Input,
  Output,
  Given = Input extends Record<string, never> ? void : Input,
> = How extends 'query'
  ? TRPCQueryProcedure<{ input: Given; output: Output; meta: object }>
  : TRPCMutationProcedure<{ input: Given; output: How extends 'job' ? Ticket<Output> : Output; meta: object }>

type Procedures<Tree> = {
  [Name in keyof Tree as Tree[Name] extends { runs: 'stream' } ? never : Name]: Tree[Name] extends Operation<
    infer How,
    infer Input,
    infer Output
  >
    ? Procedure<How, Input, Output>
    : Procedures<Tree[Name]>
}

type Joined<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never

type ProceduresOf<Of extends Feature> = Procedures<
  Joined<Awaited<ReturnType<Of['operations'][number]['load']>>['default']>
>

type EveryProcedure = ProceduresOf<typeof core> & {
  [Name in keyof typeof FEATURES]: ProceduresOf<(typeof FEATURES)[Name]>
}

const operations = await loadOperations(core.operations)
for (const [name, feature] of Object.entries(FEATURES))
  operations[name] = await loadOperations(feature.operations)

// Waiting calls end by themselves, since Electron never says that a request was abandoned.
const LONG_POLL_MS = 4000

const CHECK_EVERY_MS = 100

/** A job changes something all the time, and each answer has the window drawn and its queries fetched again. */
const PAUSE_DURING_JOBS_MS = 400

/** Fetching and drawing everything again would get in the way of the next key, so it waits for a pause. */
const PAUSE_IN_KEYS_MS = 250
const MOST_PUT_OFF_MS = 2000

async function pauseInKeys(): Promise<void> {
  const deadline = performance.now() + MOST_PUT_OFF_MS
  for (let wait; (wait = Math.min(deadline, lastKeyAt + PAUSE_IN_KEYS_MS) - performance.now()) > 0;)
    await sleep(wait)
}

function stateOf({ projectPath, projects, jobs }: CallContext) {
  const project = projects.get(projectPath ?? '')
  const loss = project?.loss
  return { revision: project && !loss ? revisionOf(project) : '', jobs: jobs.statuses(projectPath), loss }
}

// All are mutations, because the writing thread is the one that holds the jobs.
const jobs = {
  /** Answers once the project or its jobs differ from what the caller has `seen`, as JSON. */
  watch: t.procedure.input(z.object({ seen: z.string() })).mutation(async ({ ctx, input }) => {
    if (ctx.jobs.statuses(ctx.projectPath).length > 0 && input.seen !== '') await sleep(PAUSE_DURING_JOBS_MS)
    const isAsSeen = () => JSON.stringify(stateOf(ctx)) === input.seen
    for (let waited = 0; waited < LONG_POLL_MS && isAsSeen(); waited += CHECK_EVERY_MS)
      await sleep(CHECK_EVERY_MS)
    if (input.seen !== '') await pauseInKeys()
    return stateOf(ctx)
  }),

  /** How the job ended, or null if it is still running. */
  wait: t.procedure
    .input(z.object({ job: z.string() }))
    .mutation(({ ctx, input }) => Promise.race([ctx.jobs.outcome(input.job), sleep(LONG_POLL_MS, null)])),

  titles: t.procedure.query(({ ctx }) => ctx.jobs.titles()),

  cancel: t.procedure
    .input(z.object({ job: z.string() }))
    .mutation(({ ctx, input }) => ctx.jobs.cancel(input.job)),
}

export const appRouter = t.router({ ...(proceduresOf(operations) as unknown as EveryProcedure), jobs })

export type AppRouter = typeof appRouter
