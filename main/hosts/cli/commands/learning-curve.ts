import type { Command } from 'commander'
import learningCurve from '../../../features/light-verbs/old/learning-curve.job'
import { printRows } from '../output'
import { runJob } from '../run-job'
import { printGold, studyCommand, type StudyFlags } from '../study-command'

export default function register(program: Command): void {
  studyCommand(program, 'learning-curve', 'how the paraphrase models improved as judgments came in').action(
    async (project: string, flags: StudyFlags) => {
      const { gold, points } = await runJob(learningCurve, { ...flags, project })
      printGold(gold)
      await printRows(points, flags)
    },
  )
}
