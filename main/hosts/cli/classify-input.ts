import { type Command, InvalidArgumentError, Option } from 'commander'
import type { ReportProgress } from '../../core/job'
import type { Instance } from '../../engine/classify/instance'
import { METHOD_NAMES, type MethodName } from '../../engine/classify/methods'
import { UserError } from '../../engine/user-error'
import { isLabelled, type Settings } from '../../features/training/classify/words'
import { readInstances } from '../../formats/instances/read-instances'
import { readThesaurus } from '../../formats/instances/thesaurus'
import { refuseRejected } from '../../formats/table/rejections'
import { inputName } from '../../formats/text/bytes'
import { addInstanceOptions, type InstanceFlags, instanceOptionsOf } from './instance-input'
import { jsonOption, seedOption } from './options'
import { type OutputOptions, printNote } from './output'
import { runJob } from './run-job'

/** What `addClassifyOptions` parses. */
export type ClassifyFlags = InstanceFlags & OutputOptions & { thesaurus?: string; seed: number }

/** Of a command that learns from one file and is applied to another. */
export type TransferFlags = ClassifyFlags & { source: string; target: string; method: MethodName }

export const addClassifyOptions = (command: Command) =>
  addInstanceOptions(
    command
      .option('--thesaurus <file>', '分類語彙表, or lines of a word, a tab and its codes')
      .addOption(seedOption())
      .addOption(jsonOption()),
  )

/** Finds a name in any letter case. */
export function nameAmong<Name extends string>(names: readonly Name[], text: string): Name {
  const name = names.find((known) => known.toLowerCase() === text.trim().toLowerCase())
  if (!name) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`)
  return name
}

export const methodOption = () =>
  new Option('--method <name>', METHOD_NAMES.join(', '))
    .argParser((text) => nameAmong(METHOD_NAMES, text))
    .default('default')

/** Every row must be an instance, as one left out would change what is learned from the rest. */
async function readAll(path: string, options: Parameters<typeof readInstances>[1]): Promise<Instance[]> {
  const read = await readInstances(path, options)
  refuseRejected(read)
  return read.instances
}

export async function readLabelled(path: string, flags: InstanceFlags): Promise<Instance[]> {
  const instances = await readAll(path, instanceOptionsOf(flags))
  const unlabelled = instances.length - instances.filter(isLabelled).length
  if (unlabelled === instances.length) {
    throw new UserError(
      'no instance has a label; name its column with --label-column',
      'ラベルの付いた事例がありません',
    ).at(inputName(path))
  }
  if (unlabelled > 0)
    printNote(`${inputName(path)}: instances with no label, which are not used: ${unlabelled}`)
  return instances
}

/** Any labels in the file are ignored. */
export function readUnlabelled(path: string, flags: InstanceFlags): Promise<Instance[]> {
  const options = instanceOptionsOf(flags)
  return readAll(path, { ...options, mapping: { ...options.mapping, label: null } })
}

/** Runs work on the instances of a file, with progress. A fault in them is reported against that file. */
export async function runOn<Output>(
  path: string,
  { thesaurus, seed }: ClassifyFlags,
  work: (settings: Settings, report: ReportProgress) => Promise<Output>,
): Promise<Output> {
  const settings = { seed, thesaurus: thesaurus === undefined ? undefined : await readThesaurus(thesaurus) }
  try {
    return await runJob({ name: 'classify', title: { en: 'Classify', ja: '分類' }, run: work }, settings)
  } catch (error) {
    throw error instanceof UserError ? error.at(inputName(path)) : error
  }
}

/** Tells of instances whose word has no label in the other file. */
export function noteUnmatched(
  instances: readonly Instance[],
  others: readonly Instance[],
  consequence: string,
): void {
  const known = new Set(others.filter(isLabelled).map(({ word }) => word))
  const words = [...new Set(instances.map(({ word }) => word))].filter((word) => !known.has(word))
  if (words.length === 0) return
  const shown = words.slice(0, 10).map((word) => word ?? '(no word)')
  printNote(
    `${consequence}: ${shown.join(', ')}${words.length > shown.length ? `, … (${words.length} words)` : ''}`,
  )
}
