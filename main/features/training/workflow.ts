import type { Project } from '../../core/project'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { sum } from '../../engine/collections'
import { columnAmong, columnsByContent } from '../../formats/table/columns'
import { DECISION_KIND } from './data/instances'
import { describeRun } from './models/describe'
import { listEvaluations } from './models/evaluations'
import { mislabelledKeys } from './models/findings'
import { overviewOf } from './overview'
import { currentAnswers } from './state'

const STEPS = {
  add: {
    title: { en: 'Add labelled data', ja: 'ラベル付きデータを追加' },
    reason: {
      en: 'One table with a text and a label on each row is enough.',
      ja: '各行にテキストとラベルがある表が 1 つあれば始められます。',
    },
    screen: 'instances',
    command: 'instances add',
  },
  review: {
    title: { en: 'Review the suspects', ja: '疑わしい事例を点検する' },
    reason: {
      en: 'The labels that are most likely wrong come first.',
      ja: '誤りの可能性が高いラベルから順に表示します。',
    },
    screen: 'review',
    command: 'instances mark',
  },
  lock: {
    title: { en: 'Lock a test set', ja: 'テストセットを固定する' },
    reason: {
      en: 'Set part of the target aside, so that it can show whether your work helped.',
      ja: '作業の効果を測れるよう、ターゲットの一部を取り分けます。',
    },
    screen: 'label?part=test',
    command: 'instances lock',
  },
  labelTests: {
    title: { en: 'Label the test set', ja: 'テストセットにラベルを付ける' },
    reason: { en: 'The models are scored on these labels.', ja: 'モデルはこのラベルで採点します。' },
    screen: 'label?part=test',
    command: 'instances label',
  },
  label: {
    title: { en: 'Label new texts', ja: '新しいテキストにラベルを付ける' },
    reason: {
      en: 'No model can learn until some texts have labels.',
      ja: '学習には、ラベルの付いたテキストが必要です。',
    },
    screen: 'label',
    command: 'instances label',
  },
  evaluate: {
    title: { en: 'See whether cleaning helped', ja: '点検の効果を測る' },
    reason: {
      en: 'Models trained before and after your decisions are scored on labels that they never saw.',
      ja: '点検の前後のデータで学習したモデルを、学習に使っていないラベルで比べます。',
    },
    screen: 'runs',
    command: 'instances evaluate',
  },
} satisfies Record<string, NextStep>

/** Null before an analysis. A suspect that someone was unsure of has been looked at. */
function suspectsLeft(project: Project): number | null {
  const answered = currentAnswers(project).itemsOf(DECISION_KIND)
  const isOpen = (key: string) => !answered.get(key)?.verdict && !answered.get(key)?.votes
  return mislabelledKeys(project)?.filter(isOpen).length ?? null
}

export function nextStep(project: Project): NextStep {
  const { size, roles, chosen, decided } = overviewOf(project)
  const [run] = listEvaluations(project)
  const isEvaluated = run !== undefined && !run.isStale
  const hasDecided = sum(Object.values(decided)) > 0
  if (size === 0) return STEPS.add
  // Whoever has measured their review has chosen to stop it there.
  if (isEvaluated && hasDecided) return PUBLISH_STEP
  if (roles.source.labelled > 0) {
    const left = suspectsLeft(project)
    if (left === null) return { ...STEPS.review, command: 'instances analyse' }
    // A weak model flags nothing, but its order is still worth a look.
    if (left > 0 || (!hasDecided && !isEvaluated)) return STEPS.review
  }
  if (isEvaluated) return PUBLISH_STEP
  if (roles.test.size === 0 && (chosen.target !== null || roles.source.labelled === 0)) return STEPS.lock
  if (roles.test.labelled < roles.test.size) return STEPS.labelTests
  return roles.source.labelled + roles.target.labelled === 0 ? STEPS.label : STEPS.evaluate
}

/** The cleaned model's, unless it has no verdict. */
function accuracyFigure(project: Project): HeadlineFigure[] {
  const [run] = listEvaluations(project)
  if (!run) return []
  const { result, answer } = describeRun(run)
  const scoreOf = (name: string) => result.systems.find(({ system }) => system === name)!
  const { title, accuracy, interval } = scoreOf(scoreOf('cleaned').change ? 'cleaned' : 'baseline')
  const stale = run.isStale ? { en: ', stale', ja: '、古い結果' } : { en: '', ja: '' }
  return [
    {
      title: {
        en: `Accuracy (${title.en.toLowerCase()}${stale.en})`,
        ja: `正解率（${title.ja}${stale.ja}）`,
      },
      value: accuracy,
      interval,
      format: 'score',
      meaning: answer,
      screen: 'runs',
    },
  ]
}

function standing(project: Project) {
  const overview = overviewOf(project)
  const decided = sum(Object.values(overview.decided))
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
      title: { en: 'Suspects to review', ja: '未点検の疑わしい事例' },
      value: suspectsLeft(project),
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
    ...accuracyFigure(project),
  ]
  return { figures, next: nextStep(project) }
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
