import type { Command } from 'commander'
import compareJudges from '../../../features/light-verbs/old/compare-judges.job'
import { printNote, printRows } from '../output'
import { runJob } from '../run-job'
import { printGold, studyCommand, type StudyFlags } from '../study-command'

export default function register(program: Command): void {
  studyCommand(
    program,
    'compare-judges',
    "the paper's table of paraphrase models, on the project's own gold",
  ).action(async (project: string, flags: StudyFlags) => {
    const { gold, hasSimilarity, rows } = await runJob(compareJudges, { ...flags, project })
    printGold(gold)
    if (!hasSimilarity) printNote('Class rules have no verb similarity to go by; run "mekiki learn" first.')
    const table = rows.map(({ scope, model, recall, precision, f, interval, accuracy, ...counts }) => ({
      scope,
      model,
      recall,
      precision,
      f,
      f_low: interval?.low ?? null,
      f_high: interval?.high ?? null,
      accuracy,
      ...counts,
    }))
    await printRows(table, flags)
  })
}
