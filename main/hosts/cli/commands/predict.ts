import type { Command } from 'commander'
import { predictLabels } from '../../../features/training/classify/predict-labels'
import {
  addClassifyOptions,
  methodOption,
  noteUnmatched,
  readLabelled,
  readUnlabelled,
  runOn,
  type TransferFlags,
} from '../classify-input'
import { printRows } from '../output'

export default function register(program: Command): void {
  const command = program
    .command('predict')
    .description('label the instances of one file by learning from another')
    .requiredOption('--source <file>', 'labelled instances; - for stdin')
    .requiredOption('--target <file>', 'the instances to label; - for stdin')
    .addOption(methodOption())
  addClassifyOptions(command).action(async (flags: TransferFlags) => {
    const source = await readLabelled(flags.source, flags)
    const target = await readUnlabelled(flags.target, flags)
    const predictions = await runOn(flags.source, flags, (settings, report) =>
      predictLabels(source, target, { ...settings, method: flags.method }, report),
    )
    noteUnmatched(target, source, 'These words have no labelled instance in the source, so they get no label')
    await printRows(predictions, flags)
  })
}
