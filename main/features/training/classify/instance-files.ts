import type { z } from 'zod'
import { inputFile, seed } from '../../../core/inputs'
import type { Instance } from '../../../engine/classify/instance'
import { UserError } from '../../../engine/user-error'
import { readInstances } from '../../../formats/instances/read-instances'
import { readThesaurus } from '../../../formats/instances/thesaurus'
import { refuseRejected } from '../../../formats/table/table'
import { inputName } from '../../../formats/text/bytes'
import { instanceOptionsOf, instanceTableFields, type InstanceTableInput } from '../data/columns'
import { isLabelled, type Settings } from './classify'

export const learningFields = {
  thesaurus: inputFile.optional().describe('分類語彙表, or lines of a word, a tab and its codes'),
  seed,
  ...instanceTableFields,
}

/** Refuses a file that has no label at all. */
export function notesOnUnlabelled(file: string, unlabelled: number, total: number): string[] {
  if (unlabelled === total)
    throw new UserError(
      'no instance has a label; name its column with --label-column',
      'ラベルの付いた事例がありません',
    ).at(file)
  return unlabelled > 0 ? [`${file}: instances with no label, which are not used: ${unlabelled}`] : []
}

/** Reads the files of one command, and keeps what is to be said about them. */
export class InstanceFiles {
  readonly notes: string[] = []

  constructor(private readonly input: z.output<z.ZodObject<typeof learningFields>>) {}

  async labelled(path: string): Promise<Instance[]> {
    const instances = await this.read(path, this.input)
    const unlabelled = instances.length - instances.filter(isLabelled).length
    this.notes.push(...notesOnUnlabelled(inputName(path), unlabelled, instances.length))
    return instances
  }

  /** Any labels in the file are ignored. */
  unlabelled(path: string): Promise<Instance[]> {
    return this.read(path, { ...this.input, labelColumn: null })
  }

  /** A fault that the work finds in the instances is reported against `path`. */
  async learnFrom<Output>(path: string, work: (settings: Settings) => Promise<Output>): Promise<Output> {
    const { seed, thesaurus } = this.input
    const settings = { seed, thesaurus: thesaurus === undefined ? undefined : await readThesaurus(thesaurus) }
    return work(settings).catch((error: unknown) => {
      throw error instanceof UserError ? error.at(inputName(path)) : error
    })
  }

  /** Tells of instances whose word has no label in the other file. */
  noteUnmatched(instances: readonly Instance[], others: readonly Instance[], consequence: string): void {
    const known = new Set(others.filter(isLabelled).map(({ word }) => word))
    const words = [...new Set(instances.map(({ word }) => word))].filter((word) => !known.has(word))
    const shown = words.slice(0, 10).map((word) => word ?? '(no word)')
    if (words.length > 0)
      this.notes.push(
        `${consequence}: ${shown.join(', ')}${words.length > shown.length ? `, … (${words.length} words)` : ''}`,
      )
  }

  /** Every row must be an instance, as one left out would change what is learned from the rest. */
  private async read(path: string, input: InstanceTableInput): Promise<Instance[]> {
    const read = await readInstances(path, instanceOptionsOf(input))
    refuseRejected(read)
    return read.instances
  }
}
