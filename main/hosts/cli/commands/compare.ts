import { type Command, Option } from 'commander'
import { COMPARED_NAMES, type ComparedName } from '../../../engine/classify/comparison'
import { compareMethods } from '../../../features/training/classify/compare-methods'
import { addClassifyOptions, type ClassifyFlags, nameAmong, readLabelled, runOn } from '../classify-input'
import { comparisonTable } from '../comparison-table'
import { printNote, printObject, printRows } from '../output'

type Flags = ClassifyFlags & { method?: ComparedName[]; all?: boolean }

const addNames = (text: string, names: ComparedName[] = []) => [
  ...names,
  ...text.split(',').map((name) => nameAmong(COMPARED_NAMES, name)),
]

export default function register(program: Command): void {
  const command = program
    .command('compare')
    .description('score methods over every word and ordered pair of domains')
    .argument('<file>', 'labelled instances in several domains; - for stdin')
    .option('--method <names...>', `${COMPARED_NAMES.join(', ')} (default: the first eleven)`, addNames)
    .addOption(new Option('--all', 'every method and variant').conflicts('method'))
  addClassifyOptions(command).action(async (file: string, flags: Flags) => {
    const instances = await readLabelled(file, flags)
    const methods = flags.all ? COMPARED_NAMES : flags.method
    const comparison = await runOn(file, flags, (settings, report) =>
      compareMethods(instances, { ...settings, methods }, report),
    )
    const unused = instances.length - comparison.instances
    if (unused > 0)
      printNote(
        `Instances left out for want of a label, a domain or a second domain of their word: ${unused}`,
      )
    await (flags.json ? printObject(comparison, flags) : printRows(comparisonTable(comparison), flags))
  })
}
