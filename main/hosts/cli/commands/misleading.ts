import type { Command } from 'commander'
import { findMisleading } from '../../../features/training/classify/find-misleading'
import {
  addClassifyOptions,
  methodOption,
  noteUnmatched,
  readLabelled,
  runOn,
  type TransferFlags,
} from '../classify-input'
import { printNote, printRows } from '../output'

export default function register(program: Command): void {
  const command = program
    .command('misleading')
    .description('count the target answers won by leaving out each source instance')
    .requiredOption('--source <file>', 'labelled instances to learn from; - for stdin')
    .requiredOption('--target <file>', 'labelled instances to score on; - for stdin')
    .addOption(methodOption())
  addClassifyOptions(command).action(async (flags: TransferFlags) => {
    const source = await readLabelled(flags.source, flags)
    const target = await readLabelled(flags.target, flags)
    const gains = await runOn(flags.source, flags, (settings, report) =>
      findMisleading(source, target, { ...settings, method: flags.method }, report),
    )
    noteUnmatched(source, target, 'These words have no labelled instance in the target, so their gains are 0')
    const rows = source.map(({ id }, at) => ({ id, gain: gains[at]! }))
    if (flags.json) return printRows(rows, flags)
    await printRows(
      rows.sort((a, b) => b.gain - a.gain),
      flags,
    )
    printNote('These target labels chose the gains. Score any removal on other labels.')
  })
}
