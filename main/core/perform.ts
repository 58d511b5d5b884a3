// Carries out an operation for any host: one validation, one guard for paths, one way to open the project.

import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { z } from 'zod'
import { UserError } from '../engine/user-error'
import { ruleBroken } from '../formats/broken-rule'
import { namingProject } from '../formats/describe-error'
import { refuseExisting } from '../formats/temporary-files'
import type { Catalog } from './feature'
import { describeField, type FieldNotes, optionName } from './inputs'
import type { Visit } from './open'
import type { AnyOperation, Operation, ReportProgress } from './operation'
import type { Project } from './project'
import { isPartOfProject } from './project-file'

/** What differs between the command line, a window's thread and a job's process. */
export interface Host {
  loadCatalog: () => Promise<Catalog>
  projectPath?: string
  report?: ReportProgress
  /** Whether `-` can name the user's stdin. */
  hasStdin?: boolean
  isBusy?: boolean
  /** The project, for a host that keeps it open. Otherwise it is opened for the operation and closed after. */
  keptProject?: (path: string) => Project
  /** Names whoever takes leases here, so that they can be revoked if this process is killed. */
  leaseHolder?: string
}

export function checkedInput({ input: schema, excludes = {} }: AnyOperation, given: unknown = {}) {
  const { data, error } = schema.safeParse(given, { reportInput: true })
  if (error) {
    const issue = error.issues[0]!
    const name = optionName(issue.path.findLast((step) => typeof step === 'string') ?? 'input')
    const { en, ja } = ruleBroken(issue)
    throw new UserError(`${name} ${en}`, `${name} ${ja}`)
  }
  const isGiven = (field: string) => ![undefined, false].includes((given as Record<string, false>)[field])
  for (const [field, others = []] of Object.entries(excludes)) {
    const other = isGiven(field) && others.find(isGiven)
    if (!other) continue
    const [first, second] = [optionName(field), optionName(other)]
    throw new UserError(
      `${first} cannot be used with ${second}`,
      `${first} と ${second} は同時に指定できません`,
    )
  }
  return data as Record<string, unknown>
}

const pathsIn = (operation: AnyOperation, input: Record<string, unknown>, role: FieldNotes['path']) =>
  Object.entries(input)
    .flatMap(([field, value]) =>
      value && describeField(operation.input.shape[field] as z.ZodType).path === role ? value : [],
    )
    .map(String)

/** The same for every name of one file, links included. */
function identityOf(path: string): string {
  const stats = existsSync(path) && statSync(path, { bigint: true })
  return stats && stats.ino > 0n ? `${stats.dev} ${stats.ino}` : resolve(path)
}

/** Refuses an output that would take the place of another output, or of one of the files in use. */
export function refuseOverwriting(outputs: readonly string[], inUse: readonly string[]): void {
  if (outputs.length === 0) return
  const taken = new Set(inUse.map(identityOf))
  for (const path of outputs) {
    if (taken.has(identityOf(path)) || isPartOfProject(path)) {
      throw new UserError(
        'this file is a project or one of the inputs, and would be lost; write to another name',
        'このファイルはプロジェクトか入力ファイルで、上書きすると失われます。別の名前を指定してください',
      ).at(path)
    }
    taken.add(identityOf(path))
  }
}

/** The user's files that the project's data was read from. */
export const sourcePathsOf = (project: Project) =>
  project.catalog.parts.flatMap((part) => part.sourcePaths?.(project) ?? [])

function guardPaths(
  operation: AnyOperation,
  input: Record<string, unknown>,
  { projectPath, hasStdin }: Host,
): string[] {
  const inputs = pathsIn(operation, input, 'read')
  if (inputs.filter((path) => path === '-').length > (hasStdin ? 1 : 0)) {
    throw new UserError(
      'only one input of a command can be stdin (-)',
      '標準入力 (-) を使えるのは、コマンドの入力 1 つだけです',
    )
  }
  pathsIn(operation, input, 'create').forEach(refuseExisting)
  const outputs = pathsIn(operation, input, 'write')
  refuseOverwriting(outputs, projectPath === undefined ? inputs : [projectPath, ...inputs])
  return outputs
}

/** `finish` is given the output while the project is still open, as a stream reads from it. */
export async function perform<Output>(
  operation: Operation<AnyOperation['runs'], unknown, Output>,
  given: unknown,
  host: Host,
  finish?: (output: Output, input: Record<string, unknown>) => unknown,
): Promise<Output> {
  const { access } = operation
  const { projectPath, report = () => {}, isBusy = false, loadCatalog, leaseHolder } = host
  const input = checkedInput(operation, given)
  const outputs = guardPaths(operation, input, host)
  let visit: Visit | undefined

  async function open(): Promise<Project> {
    if (projectPath === undefined)
      throw new UserError('open a project first', '先にプロジェクトを開いてください')
    if (!host.keptProject && !visit) {
      // Loaded only now, so that a command without a project starts without SQLite.
      const [{ visitProject }, catalog] = await Promise.all([import('./open'), loadCatalog()])
      const options = {
        catalog,
        leaseHolder,
        create: access.startsWith('create'),
        onlyReads: access.startsWith('read') || input.dryRun === true,
      }
      visit = await visitProject(projectPath, options)
    }
    const project = visit?.project ?? host.keptProject!(projectPath)
    if (outputs.length > 0) refuseOverwriting(outputs, sourcePathsOf(project))
    return project
  }

  try {
    const project = access === 'read' || access === 'change' ? await open() : undefined
    const context = { report, projectPath, open, loadCatalog, isBusy, project }
    const output = await operation.run(context, input)
    // A command ends at once if its reader has gone, and the file should have the change by then.
    visit?.project.checkpoint()
    await finish?.(output, input)
    return output
  } catch (error) {
    throw namingProject(error, projectPath)
  } finally {
    visit?.end()
  }
}
