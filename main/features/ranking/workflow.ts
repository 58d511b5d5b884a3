import type { Project } from '../../core/project'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { columnsByContent } from '../../formats/table/columns'
import { decisionOf } from './decision'
import { MEANINGS } from './meanings'
import { listRankings, rankingSummary } from './rankings'

const FIRST_STEP: NextStep = {
  title: { en: 'Rank a table', ja: '表をランキングする' },
  reason: {
    en: 'Choose a table, its class column and the class of interest.',
    ja: '表と、クラスの列、注目するクラスを選びます。',
  },
  screen: 'rank',
  command: 'ratio',
}
const ENOUGH_TO_REVIEW = 20

function nextStep({ isDefault, labelled, passing, reviewed }: ReturnType<typeof decisionOf>): NextStep {
  if (isDefault && reviewed === 0) {
    return {
      title: { en: 'Set a threshold', ja: 'しきい値を決める' },
      reason: {
        en: 'Drag or type it, and see how many rows pass.',
        ja: 'ドラッグか入力で決めると、通過する行の数が分かります。',
      },
      screen: 'rank?tab=evaluation',
      command: 'rankings set',
    }
  }
  if (labelled || reviewed >= Math.min(passing, ENOUGH_TO_REVIEW)) return PUBLISH_STEP
  return {
    title: { en: 'Review the rows that pass', ja: '通過した行を確認する' },
    reason: {
      en: 'They have no labels, so only your answers can tell whether they are in the class.',
      ja: 'ラベルがないため、クラスに該当するかは回答で確かめます。',
    },
    screen: 'rank?tab=review',
  }
}

/** Of the newest ranking, which is the one that the Rank screen opens on. */
function standing(project: Project) {
  const [newest] = listRankings(project)
  if (!newest) return { figures: [], next: FIRST_STEP }
  const { evaluation, estimator, isInSample } = rankingSummary(project, newest.id)
  const own = isInSample ? undefined : evaluation?.results.find((result) => result.estimator === estimator)
  const decision = decisionOf(project, newest.id)
  const [rows, threshold] = [decision.rows.toLocaleString('en'), decision.threshold]
  const screen = 'rank?tab=evaluation'
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Rows that pass', ja: '通過した行' },
      value: decision.passing,
      format: 'count',
      meaning: {
        en: `Of the ${rows} in “${newest.name}”, these score at least the threshold, ${threshold}.`,
        ja: `「${newest.name}」の ${rows} 行のうち、スコアがしきい値 ${threshold} 以上の行です。`,
      },
      screen,
    },
  ]
  if (own)
    figures.push({
      title: { en: 'AUC', ja: 'AUC' },
      value: own.auc,
      interval: own.interval,
      format: 'score',
      meaning: MEANINGS.auc,
      screen,
    })
  if (!own || decision.reviewed > 0) {
    figures.push({
      title: { en: 'Confirmed', ja: '該当を確認済み' },
      value: decision.confirmed,
      format: 'count',
      meaning: {
        en: `Of the passing rows that were reviewed (${decision.reviewed}), these are in the class.`,
        ja: `通過して確認を終えた ${decision.reviewed} 行のうち、クラスに該当した行です。`,
      },
      screen: 'rank?tab=review',
    })
  }
  return { figures, next: nextStep(decision) }
}

export default {
  standing,
  fits: ({ table }) =>
    !table || table.columns.length < 2 ? 0 : columnsByContent(table).texts.length === 0 ? 2 : 0.5,
} satisfies WorkflowGuide
