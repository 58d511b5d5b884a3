import { defineJob, type ReportProgress } from '../../../core/job'
import { readProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { UserError } from '../../../engine/user-error'
import type { JsonRecord } from '../../../formats/table/table'
import { writeTable, writtenFormatOf } from '../../../formats/table/write-table'
import { columnsOf, type ExportChoices, exportedRows, withFields } from '../data/export'
import { originalRows } from '../data/instances'
import { currentAnalysis } from '../models/findings'
import { everyExample, predictRows, wordTasks } from '../models/words'

export interface ExportPlan extends ExportChoices {
  /** The target's rows with the default model's answers, in place of every row with its decision. */
  predictions?: boolean
}

const PREDICTING = { en: 'Training and predicting', ja: '学習と予測をしています' }
const WRITING = { en: 'Writing the file', ja: 'ファイルに書き出しています' }

async function predictedRows(project: Project, report: ReportProgress): Promise<JsonRecord[]> {
  const added = new Map<string, JsonRecord>()
  for await (const { instances, problem, split } of wordTasks(project, PREDICTING, report)) {
    const predictions = predictRows(problem, everyExample(split), split.targetRows)
    const taught = new Set(split.taught.map(({ row }) => row))
    for (const row of split.targetRows) {
      const { key, id } = instances[row]!
      const { label = null, probability = null } = predictions.get(row) ?? {}
      added.set(key, { id, predicted: label, probability, learned_from: taught.has(row) })
    }
  }
  if (added.size === 0) throw new UserError('there is no target to predict', '予測するターゲットがありません')
  return [...originalRows(project)].flatMap(({ key, original }) => {
    const fields = added.get(key)
    return fields ? [withFields(original, fields)] : []
  })
}

export async function rowsToExport(project: Project, plan: ExportPlan, report: ReportProgress) {
  if (plan.weighted && !currentAnalysis(project))
    throw new UserError(
      'density weights need an analysis; run it first',
      '密度比の重みには、先に分析が必要です',
    )
  return plan.predictions ? predictedRows(project, report) : exportedRows(project, plan)
}

export default defineJob({
  name: 'instances-export',
  title: { en: 'Export instances', ja: '事例の書き出し' },
  run: ({ project: path, file, ...plan }: ExportPlan & { project: string; file: string }, report) =>
    readProject(path, async (project) => {
      const format = writtenFormatOf(file)
      const rows = await rowsToExport(project, plan, report)
      const onProgress = (done: number) =>
        report({ stage: WRITING, fraction: done / Math.max(1, rows.length) })
      return { rows: await writeTable(file, rows, { format, columns: columnsOf(project, rows), onProgress }) }
    }),
})
