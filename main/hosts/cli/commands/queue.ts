import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import { parseItemKey } from '../../../engine/paraphrase/items'
import { describeReason } from '../../../engine/paraphrase/judge/verdict'
import { learnQueue } from '../../../features/light-verbs/learn-queue'
import { projectJudge } from '../../../features/light-verbs/model'
import { annotatorOption, jsonOption, wholeNumber } from '../options'
import { printRows } from '../output'

export default function register(program: Command): void {
  program
    .command('queue')
    .description('list the paraphrases whose judgment would teach the engine most')
    .argument('<project>')
    .option('--limit <number>', 'how many', wholeNumber, 20)
    .addOption(annotatorOption())
    .addOption(jsonOption())
    .action((path: string, flags: { limit: number; annotator?: string; json?: boolean }) =>
      readProject(path, (project) => {
        const judge = projectJudge(project)
        const rows = []
        for (const { key } of learnQueue.open(project).items(flags.annotator ?? '')) {
          if (rows.length === flags.limit) break
          const item = parseItemKey(key)
          const { score, reason } = judge.verdict(item)
          rows.push({ ...item, score, reason: describeReason(reason).en })
        }
        return printRows(rows, flags)
      }),
    )
}
