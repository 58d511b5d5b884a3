// The paragraph that states how a comparison was made, for a paper.
import type { Project } from '../../../core/project'
import type { DeclaredQuestion } from '../../../core/questions/history'
import { groupBy, sum } from '../../../engine/collections'
import type { Localized } from '../../../engine/user-error'
import { readable } from '../../../formats/report/report'
import { overallAgreement } from '../../team/agreement'
import { sourceOfKey } from '../keys'
import { isComparison } from '../kinds'
import { answerersOf, distinctBallots, judgedPairs } from './judged'
import type { Results } from './results'

const count = (value: number) => value.toLocaleString('en')
const span = (values: number[]) =>
  [
    ...new Set(
      [Math.min, Math.max].map((pick) => count(values.reduce((a, b) => pick(a, b), values[0] ?? 0))),
    ),
  ].join('–')
const counted = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`

function factsOf(project: Project, declared: DeclaredQuestion, { systems, comparisons }: Results) {
  const judged = judgedPairs(project, declared)
  const ballots = distinctBallots(judged)
  const answerers = ballots.map(answerersOf)
  const raters = new Set<string>()
  for (const names of answerers) for (const name of names) raters.add(name)
  const sources = [...groupBy(judged, ({ key }) => sourceOfKey(key)).values()]
  return {
    items: ballots.length,
    ruled: ballots.filter(({ isRuled }) => isRuled).length,
    raters: raters.size,
    answers: sum(answerers.map(({ size }) => size)),
    perItem: span(answerers.map(({ size }) => size)),
    perSystem: span(systems.map(({ items }) => items)),
    common: sources.filter((own) => new Set(own.map(({ system }) => system)).size === systems.length).length,
    isUneven: comparisons.some(({ isUneven }) => isUneven),
  }
}

function askedAs({ question }: DeclaredQuestion, { measure: { scale }, choices }: Results): Localized {
  const list = choices.join(', ')
  switch (question.type) {
    case 'scale':
      return {
        en: `on a scale from ${scale.min} to ${scale.max}`,
        ja: `${scale.min} から ${scale.max} の尺度で`,
      }
    case 'choice':
      return { en: `with one of ${list}`, ja: `${list} から 1 つを選んで` }
    case 'choices':
      return { en: `with any of ${list}`, ja: `${list} から該当するものをすべて選んで` }
    case 'preference':
      return {
        en: 'by preferring one of two outputs, or neither',
        ja: '2 つの出力の良いほう（または引き分け）を選んで',
      }
    case 'text':
      return { en: 'by correcting the output where it needed that', ja: '必要な場合に出力を修正して' }
    default:
      return { en: 'with yes or no', ja: '「はい」か「いいえ」で' }
  }
}

function agreementSentence(project: Project, { kind }: DeclaredQuestion): Localized {
  const agreement = overallAgreement(project, { kind })
  const { krippendorff, intervals, items, level } = agreement
  if (krippendorff === null) {
    const { en = '', ja = '' } = agreement.reasons.krippendorff ?? {}
    return { en: `Agreement could not be measured, as ${en}.`, ja: `一致度は求められませんでした（${ja}）。` }
  }
  const { text, interval } = readable({ value: krippendorff, interval: intervals.krippendorff ?? null })
  const at = {
    nominal: { en: 'at the nominal level', ja: '名義尺度' },
    ordinal: { en: 'at the ordinal level', ja: '順序尺度' },
    'per-option': { en: 'pooled over the options', ja: '全選択肢をまとめた値' },
    'changed-or-not': { en: 'on whether a correction was needed', ja: '修正の要否' },
  }[level]
  return {
    en: `Krippendorff’s α ${at.en} was ${text}${interval ? ` ${interval}` : ''}, on the ${counted(items, 'item')} with two or more answers.`,
    ja: `2 人以上が回答した ${count(items)} 項目での Krippendorff の α（${at.ja}）は ${text}${interval ? ` ${interval} ` : ' '}であった。`,
  }
}

/** It says only what the project records, so it does not claim that imported ratings were made blind. */
export function methodOf(project: Project, declared: DeclaredQuestion, results: Results): Localized {
  const { systems, sources, comparisons, choices } = results
  const facts = factsOf(project, declared, results)
  const [how, isPreference] = [askedAs(declared, results), isComparison(declared)]
  const { prompt } = declared.question
  const unit = isPreference ? { en: 'comparisons', ja: '比較' } : { en: 'pairs', ja: 'ペア' }
  const names = systems.map(({ system }) => system).join(', ')
  const sentences: (Localized | false)[] = [
    {
      en: `Outputs of ${counted(systems.length, 'system')} (${names}) were judged on ${counted(sources, 'source')}, with ${facts.perSystem} ${unit.en} a system.`,
      ja: `${systems.length} システム（${names}）の出力を、${count(sources)} 件の原文について評価した（システムあたりの${unit.ja}は ${facts.perSystem} 件）。`,
    },
    systems.length > 1 && {
      en: `Every system was judged on ${facts.common === sources ? 'all' : count(facts.common)} of the sources.`,
      ja: `全システムに共通する原文は ${count(facts.common)} 件である。`,
    },
    {
      en: `${counted(facts.raters, 'annotator')} answered ${declared.isInferred ? `the question ${declared.name}` : `“${prompt.en}”`} ${how.en}, giving ${counted(facts.answers, 'answer')} on ${counted(facts.items, 'distinct item')} (${facts.perItem} an item).`,
      ja: `${facts.raters} 人の判定者が質問「${prompt.ja}」に、${how.ja}回答した（異なり ${count(facts.items)} 項目、計 ${count(facts.answers)} 回答、項目あたり ${facts.perItem} 人）。`,
    },
    isPreference
      ? {
          en: 'Identical outputs count as a tie, a tie as half a win, and unsure as missing.',
          ja: '同一の出力は引き分け、引き分けは 0.5 勝とし、保留は欠損として扱った。',
        }
      : {
          en: 'Identical outputs for one source share their answers, and unsure counts as missing.',
          ja: '同じ原文に対する同一の出力は回答を共有し、保留は欠損として扱った。',
        },
    facts.ruled > 0 && {
      en: `On ${counted(facts.ruled, 'item')} an adjudicator’s ruling took the place of the answers.`,
      ja: `${count(facts.ruled)} 項目では、各判定者の回答の代わりに裁定を用いた。`,
    },
    agreementSentence(project, declared),
    {
      en: `A system’s figure is the mean over its ${unit.en} of each one’s mean answer. Its 95% interval is a Wilson interval whose variance comes from a jackknife over sources, so it holds for these annotators.`,
      ja: `各システムの値は、${unit.ja}ごとの回答の平均をさらに平均したものである。95% 区間は、原文を単位とするジャックナイフ法の分散に基づく Wilson 区間であり、判定者は固定とみなしている。`,
    },
    isPreference
      ? {
          en: 'Strengths are the log odds of a Bradley-Terry model with one tie added for each system, and their intervals cluster by source. An adjusted win rate is the model’s against all other systems equally.',
          ja: '強さは、システムごとに引き分けを 1 回加えた Bradley-Terry モデルの対数オッズで、区間は原文をクラスターとして求めた。補正後の勝率は、他の全システムと同じ回数比較した場合のモデル上の勝率である。',
        }
      : {
          en: 'Adjusted figures take away each annotator’s leniency, as fitted by a linear model with terms for annotator and system.',
          ja: '補正後の値は、判定者とシステムの項をもつ線形モデルで推定した各判定者の甘さを差し引いたものである。',
        },
    comparisons.length > 0 && {
      en: `Every two systems were compared by a two-sided t test with a continuity correction, paired on the sources that they share. p is the larger of the unadjusted and the adjusted test’s${facts.isUneven ? `, but for systems with unlike ${isPreference ? 'opponents' : 'annotators'} the adjusted test alone decides` : ''}. Holm’s method corrects for ${counted(comparisons.length, 'comparison')}${choices.length > 1 ? ', and Bonferroni’s for the number of choices' : ''}, at the 5% level.`,
      ja: `システムの全組み合わせを、共通の原文で対応をとった両側 t 検定（連続性補正あり）で比較した。p 値は補正前と補正後の検定の大きいほうである${facts.isUneven ? `が、${isPreference ? '比較相手' : '判定者'}に偏りのある組は補正後の検定だけで判断した` : ''}。${comparisons.length} 組の多重比較は Holm 法で${choices.length > 1 ? '、選択肢の数は Bonferroni 法で' : ''}補正し、有意水準は 5% とした。`,
    },
  ]
  const said = sentences.filter((sentence) => sentence !== false)
  return { en: said.map(({ en }) => en).join(' '), ja: said.map(({ ja }) => ja).join('') }
}
