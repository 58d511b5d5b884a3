import type { Command } from 'commander'
import { type InstanceSuspect, rankSuspects } from '../../../features/training/classify/rank-suspects'
import {
  addClassifyOptions,
  type ClassifyFlags,
  readLabelled,
  readUnlabelled,
  runOn,
} from '../classify-input'
import { printRows } from '../output'

const reasonsOf = ({ isMislabelled, isUnlikeTarget, conflicts }: InstanceSuspect) =>
  [
    isMislabelled && 'mislabelled',
    conflicts.length > 0 && 'conflict',
    isUnlikeTarget && 'unlike-target',
  ].filter(Boolean)

export default function register(program: Command): void {
  const command = program
    .command('suspects')
    .description('score each instance by the chance that its label is wrong')
    .argument('<file>', 'labelled instances; - for stdin')
    .option('--target <file>', 'instances of the target domain, to find those unlike it; they need no labels')
  addClassifyOptions(command).action(async (file: string, flags: ClassifyFlags & { target?: string }) => {
    const source = await readLabelled(file, flags)
    const target = flags.target === undefined ? [] : await readUnlabelled(flags.target, flags)
    const suspects = await runOn(file, flags, (settings, report) =>
      rankSuspects(source, target, settings, report),
    )
    const rows = source.map((instance) => {
      const suspect = suspects.get(instance)
      const reasons = suspect ? reasonsOf(suspect) : ['unlabelled']
      const conflicts = suspect?.conflicts ?? []
      return {
        id: instance.id,
        score: suspect?.score ?? 0,
        label: instance.label ?? null,
        suggested: suspect?.suggested ?? null,
        ...(target.length > 0 && { unlikeness: suspect?.unlikeness ?? null }),
        reasons: flags.json ? reasons : reasons.join(', '),
        conflicts: flags.json ? conflicts : conflicts.join(', '),
      }
    })
    await printRows(flags.json ? rows : rows.sort((a, b) => b.score - a.score), flags)
  })
}
