// The commands that learn from files of instances, with no project.

import { z } from 'zod'
import { flag, inputFile } from '../../../core/inputs'
import { stream } from '../../../core/operation'
import { COMPARED_NAMES } from '../../../engine/classify/comparison'
import { METHOD_NAMES } from '../../../engine/classify/methods'
import { MEANINGS } from '../meanings'
import { findMisleading, isLabelled, onlyLikeliest, predictLabels, printedChanges } from './classify'
import { compareMethods, printComparison } from './compare-methods'
import { InstanceFiles, learningFields } from './instance-files'

/** In any letter case. */
const nameAmong = <const Name extends string>(names: readonly Name[]) =>
  z
    .string()
    .transform((typed) => names.find((name) => name.toLowerCase() === typed.trim().toLowerCase()) ?? typed)
    .pipe(z.enum(names))

const method = nameAmong(METHOD_NAMES).default('default').describe(METHOD_NAMES.join(', '))

export default {
  predict: stream({
    access: 'none',
    input: {
      source: inputFile.describe('labelled instances; - for stdin'),
      target: inputFile.describe('the instances to label; - for stdin'),
      method,
      ...learningFields,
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
      ...learningFields,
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

  misleading: stream({
    access: 'none',
    input: {
      source: inputFile.describe('labelled instances to learn from; - for stdin'),
      target: inputFile.describe('labelled instances to score on; - for stdin'),
      method,
      all: flag('try every instance, where only the likeliest would be'),
      ...learningFields,
    },
    async run({ report }, input) {
      const files = new InstanceFiles(input)
      const [source, target] = [await files.labelled(input.source), await files.labelled(input.target)]
      const rows = await files.learnFrom(input.source, (settings) =>
        findMisleading(source, target, { ...settings, method: input.method, all: input.all }, report),
      )
      files.noteUnmatched(
        source,
        target,
        'These words have no labelled instance in the target, so their gains are 0',
      )
      const scored = new Set(target.filter(isLabelled).map(({ word }) => word))
      const size = source.filter((instance) => isLabelled(instance) && scored.has(instance.word)).length
      const tried = rows.filter((row) => row.tried).length
      if (tried < size) files.notes.push(onlyLikeliest(tried, size))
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
        out.explain([
          MEANINGS.gain,
          {
            en: 'The gains were measured on these target labels, so score any removal on other labels.',
            ja: 'gain はこのターゲットのラベルで測った値です。除去の効果は別のラベルで採点してください。',
          },
        ])
      },
    },
  }),
}
