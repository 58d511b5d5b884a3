import { type Project } from '../../core/project'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { sum } from '../../engine/collections'
import { columnAmong, columnsByContent } from '../../formats/table/columns'
import { listEvaluations } from './models/evaluations'
import { overviewOf } from './overview'

function nextStep({ size, analysis }: Overview, unreviewed: number, isEvaluated: boolean): NextStep {
  if (size === 0) {
    return {
      title: { en: 'Add labelled data', ja: 'ラベル付きデータを追加' },
      reason: {
        en: 'One table with a text and a label on each row is enough.',
        ja: '各行にテキストとラベルがある表が 1 つあれば始められます。',
      },
      screen: 'instances',
      command: 'instances add',
    }
  }
  if (!analysis || unreviewed > 0) {
    return {
      title: { en: 'Review the suspects', ja: '疑わしい事例を点検する' },
      reason: {
        en: 'The labels that are most likely wrong come first.',
        ja: '誤りの可能性が高いラベルから順に表示します。',
      },
      screen: 'review',
      command: analysis ? 'instances mark' : 'instances analyse',
    }
  }
  if (!isEvaluated) {
    return {
      title: { en: 'See whether cleaning helped', ja: '点検の効果を測る' },
      reason: {
        en: 'Models trained before and after your decisions are scored on labels that they never saw.',
        ja: '点検の前後のデータで学習したモデルを、学習に使っていないラベルで比べます。',
      },
      screen: 'runs',
      command: 'instances evaluate',
    }
  }
  return PUBLISH_STEP
}

type Overview = ReturnType<typeof overviewOf>

function standing(project: Project) {
  const overview = overviewOf(project)
  const decided = sum(Object.values(overview.decided))
  const flagged = overview.analysis?.flagged.mislabelled ?? null
  const [run] = listEvaluations(project)
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Instances', ja: '事例' },
      value: overview.size,
      format: 'count',
      meaning: {
        en: 'Each is a text that a classifier learns from or is applied to.',
        ja: '分類器の学習や予測の対象となるテキストです。',
      },
      screen: 'instances',
    },
    {
      title: { en: 'Suspects', ja: '疑わしい事例' },
      value: flagged,
      format: 'count',
      meaning: {
        en: 'Their labels are more likely wrong than right.',
        ja: 'ラベルが誤っている可能性のほうが高い事例です。',
      },
      screen: 'review',
    },
    {
      title: { en: 'Decisions', ja: '判定' },
      value: decided,
      format: 'count',
      meaning: {
        en: 'Instances that someone has kept, relabelled or marked as misleading.',
        ja: '残す、ラベルを直す、除くのいずれかを決めた事例です。',
      },
      screen: 'review?tab=table',
    },
  ]
  return { figures, next: nextStep(overview, (flagged ?? 0) - decided, run !== undefined && !run.isStale) }
}

export default {
  standing,
  fits({ table }) {
    if (!table) return 0
    const { texts, categories } = columnsByContent(table)
    const has = (...names: string[]) => columnAmong(table.columns, names) >= 0
    if (texts.length === 0 && !has('text')) return 0
    return has('label', 'labels', 'ラベル') ? 3 : categories.length > 0 ? 2 : 0.5
  },
} satisfies WorkflowGuide
