import { basename } from 'node:path'
import { defineJob, type ReportProgress } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import type { ColumnTable } from '../../../engine/ratio/column'
import { readModelFile } from '../../../formats/ratio/model-file'
import { rankBySavedModel, type RankOutcome, trainAndRank, type TrainingPlan } from '../rank-tables'
import { addRanking, loadRanking, type RankingSettings } from '../rankings'
import type { TableSource } from '../read-tables'
import { MISLABELLED, rowVerdicts } from '../rows'

/** `model` is a model file, or the id of one of the project's rankings. */
export type RankPlan = TrainingPlan | { model: string | number; source: TableSource }

const SAVING = { en: 'Saving the ranking', ja: 'ランキングを保存しています' }

async function outcomeOf(project: Project, plan: RankPlan, report: ReportProgress) {
  if ('model' in plan) {
    const model =
      typeof plan.model === 'string'
        ? await readModelFile(plan.model)
        : loadRanking(project, plan.model).models[0]!
    return rankBySavedModel(model, plan.source, report)
  }
  const doubtedIn = (table: ColumnTable, label: string) =>
    [...rowVerdicts(project, table, label)]
      .filter(([, verdict]) => verdict === MISLABELLED)
      .map(([row]) => row)
  return trainAndRank(plan, { compare: true, doubtedIn }, report)
}

function testOf(plan: RankPlan): RankingSettings['test'] {
  if ('model' in plan) return { kind: 'model' }
  return plan.test.kind === 'file' ? { kind: 'file', trainedOn: basename(plan.source.path) } : plan.test
}

/** Ranks a table and keeps the result in the project. */
export async function rankIntoProject(
  project: Project,
  plan: RankPlan,
  report: ReportProgress,
): Promise<RankOutcome & { id: number }> {
  const outcome = await outcomeOf(project, plan, report)
  const { ranking, ...notes } = outcome
  report({ stage: SAVING })
  const id = await addRanking(project, ranking, {
    ...notes,
    test: testOf(plan),
    seed: 'seed' in plan ? plan.seed : undefined,
  })
  return { ...outcome, id }
}

export default defineJob({
  name: 'rank-table',
  title: { en: 'Ranking the table', ja: '表のランキング' },
  run: ({ project, plan }: { project: string; plan: RankPlan }, report) =>
    withProject(project, async (open) => ({ id: (await rankIntoProject(open, plan, report)).id }), {
      create: true,
    }),
})
