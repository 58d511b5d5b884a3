// The commands that learn from files of instances, with no project.

import { z } from 'zod'
import { flag, inputFile, seed } from '../../../core/inputs'
import { stream } from '../../../core/operation'
import { COMPARED_NAMES } from '../../../engine/classify/comparison'
import type { Instance } from '../../../engine/classify/instance'
import { METHOD_NAMES } from '../../../engine/classify/methods'
import { UserError } from '../../../engine/user-error'
import { readInstances } from '../../../formats/instances/read-instances'
import { readThesaurus } from '../../../formats/instances/thesaurus'
import { refuseRejected } from '../../../formats/table/table'
import { inputName } from '../../../formats/text/bytes'
import { instanceOptionsOf, instanceTableFields, type InstanceTableInput } from '../data/columns'
import {
  findMisleading,
  type InstanceSuspect,
  isLabelled,
  predictLabels,
  printedChanges,
  rankSuspects,
  type Settings,
} from './classify'
import { compareMethods, printComparison } from './compare-methods'

/** In any letter case. */
const nameAmong = <const Name extends string>(names: readonly Name[]) =>
  z
    .string()
    .transform((typed) => names.find((name) => name.toLowerCase() === typed.trim().toLowerCase()) ?? typed)
    .pipe(z.enum(names))

const common = {
  thesaurus: inputFile.optional().describe('分類語彙表, or lines of a word, a tab and its codes'),
  seed,
  ...instanceTableFields,
}
const method = nameAmong(METHOD_NAMES).default('default').describe(METHOD_NAMES.join(', '))

/** Reads the files of one command, and keeps what is to be said about them. */
class InstanceFiles {
  readonly notes: string[] = []

  constructor(private readonly input: z.output<z.ZodObject<typeof common>>) {}

  async labelled(path: string): Promise<Instance[]> {
    const instances = await this.read(path, this.input)
    const unlabelled = instances.length - instances.filter(isLabelled).length
    if (unlabelled === instances.length)
      throw new UserError(
        'no instance has a label; name its column with --label-column',
        'ラベルの付いた事例がありません',
      ).at(inputName(path))
    if (unlabelled > 0)
      this.notes.push(`${inputName(path)}: instances with no label, which are not used: ${unlabelled}`)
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

const reasonsOf = ({ isMislabelled, isUnlikeTarget, conflicts }: InstanceSuspect) =>
  [
    isMislabelled && 'mislabelled',
    conflicts.length > 0 && 'conflict',
    isUnlikeTarget && 'unlike-target',
  ].filter(Boolean)

export default {
  predict: stream({
    access: 'none',
    input: {
      source: inputFile.describe('labelled instances; - for stdin'),
      target: inputFile.describe('the instances to label; - for stdin'),
      method,
      ...common,
    },
    async run({ report }, input) {
      const files = new InstanceFiles(input)
      const [source, target] = [await files.labelled(input.source), await files.unlabelled(input.target)]
      const rows = await files.learnFrom(input.source, (settings) =>
        predictLabels(source, target, { ...settings, method: input.method }, report),
      )
      files.noteUnmatched(
        target,
        source,
        'These words have no labelled instance in the source, so they get no label',
      )
      return { rows, notes: files.notes }
    },
    command: {
      name: 'predict',
      description: 'label the instances of one file by learning from another',
      print({ rows, notes }, out) {
        notes.forEach(out.note)
        return out.rows(rows)
      },
    },
  }),

  compare: stream({
    access: 'none',
    input: {
      file: inputFile.describe('labelled instances in several domains; - for stdin'),
      method: z
        .array(nameAmong(COMPARED_NAMES))
        .optional()
        .meta({
          flags: '--method <names...>',
          isCommaList: true,
          description: `${COMPARED_NAMES.join(', ')} (default: the first eleven)`,
        }),
      all: flag('every method and variant'),
      ...common,
    },
    excludes: { all: ['method'] },
    async run({ report }, input) {
      const files = new InstanceFiles(input)
      const instances = await files.labelled(input.file)
      const methods = input.all ? COMPARED_NAMES : input.method
      const comparison = await files.learnFrom(input.file, (settings) =>
        compareMethods(instances, { ...settings, methods }, report),
      )
      const unused = instances.length - comparison.instances
      if (unused > 0)
        files.notes.push(
          `Instances left out for want of a label, a domain or a second domain of their word: ${unused}`,
        )
      return { comparison, notes: files.notes }
    },
    command: {
      name: 'compare',
      hasTable: true,
      description: 'score methods over every word and ordered pair of domains',
      arguments: ['file'],
      print({ comparison, notes }, out) {
        notes.forEach(out.note)
        return printComparison(comparison, out)
      },
    },
  }),

  suspects: stream({
    access: 'none',
    input: {
      file: inputFile.describe('labelled instances; - for stdin'),
      target: inputFile
        .optional()
        .describe('instances of the target domain, to find those unlike it; they need no labels'),
      ...common,
    },
    async run({ report }, input) {
      const files = new InstanceFiles(input)
      const source = await files.labelled(input.file)
      const target = input.target === undefined ? [] : await files.unlabelled(input.target)
      const { suspects } = await files.learnFrom(input.file, (settings) =>
        rankSuspects(source, target, settings, report),
      )
      const rows = source.map((instance) => {
        const suspect = suspects.get(instance)
        return {
          id: instance.id,
          score: suspect?.score ?? 0,
          label: instance.label ?? null,
          suggested: suspect?.suggested ?? null,
          ...(target.length > 0 && { unlikeness: suspect?.unlikeness ?? null }),
          reasons: suspect ? reasonsOf(suspect) : ['unlabelled'],
          conflicts: suspect?.conflicts ?? [],
        }
      })
      return { rows, notes: files.notes }
    },
    command: {
      name: 'suspects',
      description: 'score each instance by the chance that its label is wrong',
      arguments: ['file'],
      print({ rows, notes }, out) {
        notes.forEach(out.note)
        if (out.json) return out.rows(rows)
        const ranked = rows.sort((a, b) => b.score - a.score)
        return out.rows(
          ranked.map((row) => ({
            ...row,
            reasons: row.reasons.join(', '),
            conflicts: row.conflicts.join(', '),
          })),
        )
      },
    },
  }),

  misleading: stream({
    access: 'none',
    input: {
      source: inputFile.describe('labelled instances to learn from; - for stdin'),
      target: inputFile.describe('labelled instances to score on; - for stdin'),
      method,
      ...common,
    },
    async run({ report }, input) {
      const files = new InstanceFiles(input)
      const [source, target] = [await files.labelled(input.source), await files.labelled(input.target)]
      const rows = await files.learnFrom(input.source, (settings) =>
        findMisleading(source, target, { ...settings, method: input.method }, report),
      )
      files.noteUnmatched(
        source,
        target,
        'These words have no labelled instance in the target, so their gains are 0',
      )
      return { rows, notes: files.notes }
    },
    command: {
      name: 'misleading',
      description: 'count the target answers won by leaving out each source instance',
      async print({ rows, notes }, out) {
        notes.forEach(out.note)
        await out.rows(
          out.json
            ? rows
            : rows
                .sort((a, b) => b.gain - a.gain)
                .map((row) => ({ ...row, changes: printedChanges(row.changes) })),
        )
        if (!out.json) out.note('These target labels chose the gains. Score any removal on other labels.')
      },
    },
  }),
}
