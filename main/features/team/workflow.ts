import { goldVersions } from '../../core/gold'
import { allAnnotators } from '../../core/log/answers'
import type { Project } from '../../core/project'
import { kindsInUse } from '../../core/review/scope'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { sum } from '../../engine/collections'
import { quickAgreement } from './agreement'
import { assignmentProgress } from './assign/assignments'
import { countDisputes } from './disputes'

function nextStep(project: Project, owed: number, disputes: number): NextStep {
  if (owed > 0) {
    return {
      title: { en: 'Merge the returned files', ja: '返送されたファイルをマージする' },
      reason: {
        en: 'Some answers that were assigned have not come back yet.',
        ja: '割り当てた回答のうち、まだ戻っていないものがあります。',
      },
      screen: 'merge',
      command: 'merge',
      urgency: 1,
    }
  }
  if (allAnnotators(project).length < 2) {
    return {
      title: { en: 'Share out the work', ja: '作業を割り当てる' },
      reason: {
        en: 'Each annotator gets a file, and needs no network.',
        ja: '判定者ごとにファイルを渡します。ネットワークは不要です。',
      },
      screen: 'assign',
      command: 'assign',
    }
  }
  if (disputes === 0 && goldVersions(project).length > 0) return PUBLISH_STEP
  return disputes > 0
    ? {
        title: { en: 'Settle the disputes', ja: '不一致を裁定する' },
        reason: {
          en: 'A ruling decides the label, and leaves the votes as they are.',
          ja: '裁定でラベルが決まります。各判定者の回答は変わりません。',
        },
        screen: 'gold',
        command: 'adjudicate list',
        urgency: -1,
      }
    : {
        title: { en: 'Freeze a gold version', ja: '正解データを確定する' },
        reason: {
          en: 'It is a named copy of the labels that never changes.',
          ja: '現在のラベルを、変更されない版として残します。',
        },
        screen: 'gold?tab=versions',
        command: 'gold freeze',
        urgency: -1,
      }
}

function standing(project: Project) {
  const kinds = kindsInUse(project)
  const owed = sum(assignmentProgress(project).map((assignment) => assignment.owed))
  const disputes = sum(kinds.map(({ name }) => countDisputes(project, { kind: name }, 'open')))
  const agreement = kinds[0] && quickAgreement(project, kinds[0].name)
  const { en = '–', ja = '–' } = kinds[0]?.title ?? {}
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Answers owed', ja: '未回答' },
      value: owed,
      format: 'count',
      meaning: {
        en: 'They were assigned, and have not been merged.',
        ja: '割り当て済みで、まだマージされていない回答です。',
      },
      screen: 'assign?tab=rounds',
    },
    {
      title: { en: `Agreement (${en})`, ja: `一致度（${ja}）` },
      value: agreement?.krippendorff ?? null,
      interval: agreement?.intervals.krippendorff,
      format: 'score',
      meaning: {
        en: "Krippendorff's α: 1 is full agreement, and 0 is what chance gives.",
        ja: 'Krippendorff の α で、1 が完全な一致、0 が偶然と同じ水準です。',
      },
      screen: 'agreement',
    },
    {
      title: { en: 'Open disputes', ja: '未裁定の不一致' },
      value: disputes,
      format: 'count',
      meaning: {
        en: 'The votes on these items differ, and no one has ruled.',
        ja: '回答が分かれ、まだ裁定されていない項目です。',
      },
      screen: 'gold',
    },
  ]
  return { figures, next: nextStep(project, owed, disputes) }
}

export default { standing } satisfies WorkflowGuide
