// An evaluation in words, for the window, the command line and the report alike.

import type { Localized } from '../../../engine/user-error'
import type { Design } from './design'
import { type Evaluation, type EvaluationRun, OWN_MODEL, type ScoredSystem } from './evaluations'
import { isOracle, type System } from './systems'

const number = (count: number) => count.toLocaleString('en')
const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`
const points = (share: number) => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1).replace('-', '−')}`

const SYSTEM_TITLES: Record<System, Localized> = {
  baseline: { en: 'Baseline', ja: 'ベースライン' },
  weighted: { en: 'Weighted', ja: '重み付き' },
  cleaned: { en: 'Cleaned', ja: '点検後' },
  taught: { en: 'With target labels', ja: 'ターゲットのラベルも学習' },
  pruned: { en: 'Misleading removed', ja: '誤誘導する事例を除外' },
  oracle: { en: 'Oracle', ja: 'オラクル' },
  hindsight: { en: 'Every decision (oracle)', ja: '全判定を反映（オラクル）' },
  majority: { en: 'Majority class', ja: '最頻クラス' },
}

function learnedFrom(system: System, { decisions, taught, replayed }: Evaluation): Localized {
  const cleaned =
    replayed === undefined
      ? {
          en: `The source after ${counted(decisions, 'decision')}`,
          ja: `${number(decisions)} 件の判定を反映したソース`,
        }
      : {
          en: 'The review, made again without the scored labels',
          ja: '採点用のラベルを除いて点検を再現したソース',
        }
  return {
    baseline: { en: 'The source as it was added', ja: '追加したままのソース' },
    weighted: { en: 'The source, weighted by density ratio', ja: '密度比で重み付けしたソース' },
    cleaned,
    taught: {
      en: `Cleaned, plus ${counted(taught, 'target label')}`,
      ja: `点検後のソースとラベル ${number(taught)} 件`,
    },
    pruned: {
      en: 'Without the instances that mislead on target labels outside the test set',
      ja: 'テストセット外のラベルで選んだ、誤誘導する事例を除外',
    },
    oracle: {
      en: 'Without the instances that mislead on the scored labels themselves',
      ja: '採点用のラベルそのもので選んだ、誤誘導する事例を除外',
    },
    hindsight: {
      en: `All ${counted(decisions, 'decision')}; the scored labels helped to find them`,
      ja: `${number(decisions)} 件の判定すべて。採点用のラベルが選別に使われています`,
    },
    majority: { en: 'Always the commonest label', ja: '常に最頻のラベルと答える' },
  }[system]
}

function describeSystem(score: ScoredSystem, result: Evaluation) {
  const { system, answered = 0 } = score
  if (!system.startsWith(OWN_MODEL)) {
    const about = learnedFrom(system as System, result)
    return { ...score, title: SYSTEM_TITLES[system as System], about, isOracle: isOracle(system) }
  }
  const [name, missing] = [system.slice(OWN_MODEL.length), result.scored - answered]
  if (score.isInSample) {
    const title = { en: `${name} (oracle)`, ja: `${name}（オラクル）` }
    const about = {
      en: 'Your model, which seems to have learned from the scored labels',
      ja: '持ち込んだモデル。採点用のラベルも学習したとみられます',
    }
    return { ...score, title, about, isOracle: true }
  }
  const about =
    missing === 0
      ? { en: 'Your model', ja: '持ち込んだモデル' }
      : {
          en: `Your model; ${counted(missing, 'instance')} without a prediction counted as wrong`,
          ja: `持ち込んだモデル。予測のない ${number(missing)} 件は誤りとして計上`,
        }
  return { ...score, title: { en: name, ja: name }, about, isOracle: false }
}

/** What was scored, as a phrase. */
export function scoredOn(design: Design = { scoredOn: 'target' }): Localized {
  if (design.scoredOn === 'target')
    return { en: 'the test set of the target', ja: 'ターゲットのテストセット' }
  if (design.scoredOn === 'folds')
    return { en: `${design.folds}-fold cross-validation`, ja: `${design.folds} 分割交差検証` }
  if (design.column === undefined) return { en: 'a held-out test set', ja: '取り分けたテストセット' }
  const part = `${design.column} = ${design.values!.join(', ')}`
  return { en: `the rows with ${part}`, ja: `${part} の行` }
}

/** Whether cleaning helped, in a sentence. */
function answerOf({ decisions, systems }: Evaluation): Localized {
  if (decisions === 0) {
    return {
      en: 'Nothing has been cleaned yet. Review the suspects, then evaluate again to see whether it helped.',
      ja: 'まだ点検していません。疑わしい事例を点検してから、もう一度評価すると効果が分かります。',
    }
  }
  const { change } = systems.find(({ system }) => system === 'cleaned')!
  if (!change) {
    return {
      en: 'Whether cleaning helped is unknown. A test set that is locked before a review can tell.',
      ja: '点検の効果は不明です。点検の前に固定したテストセットがあれば分かります。',
    }
  }
  const { verdict, difference, interval } = change
  const [en, ja] = {
    gain: ['Cleaning helped.', '点検で改善しました。'],
    loss: ['Cleaning lowered the score.', '点検で成績が下がりました。'],
    none: ['Cleaning made no detectable difference.', '点検による差は検出できませんでした。'],
  }[verdict]
  const [low, high] = interval ? [points(interval.low), points(interval.high)] : []
  return {
    en: `${en} Accuracy changed by ${points(difference)} points${interval ? ` (95% interval ${low} to ${high})` : ''}.`,
    ja: `${ja}正解率の差は ${points(difference)} ポイント${interval ? `（95% 区間 ${low}〜${high}）` : ''}です。`,
  }
}

/** What a reader must know to take the scores rightly. */
function cautionsOf({ design, replayed, corrected = 0, decisions }: Evaluation): Localized[] {
  const isOwnLabels = design !== undefined && design.scoredOn !== 'target'
  const share = Math.round(100 * (replayed ?? 0))
  return [
    replayed !== undefined && {
      en: `The suspects had been found with the help of the scored labels, which would flatter the cleaned model. They were therefore ranked again without those labels, and the review was followed down that ranking, reaching ${share}% of its decisions. A suspect that had not been reviewed was treated like the reviewed one before it.`,
      ja: `疑わしい事例の選別には採点用のラベルも使われていたため、そのままでは点検後のモデルが有利になります。そこで、採点用のラベルを除いて順位を付け直し、その順に点検を再現しました（判定の ${share}% に到達）。未点検の事例は、直前の点検済みの事例と同じように扱いました。`,
    },
    isOwnLabels &&
      corrected === 0 &&
      decisions > 0 && {
        en: 'The scored labels are those that came with the data, errors included. A model that has unlearned those errors is marked wrong on them, so a real gain can look smaller than it is.',
        ja: '採点には、データに付いていたラベルを誤りも含めてそのまま使っています。その誤りを学ばなくなったモデルはそこで減点されるため、実際の改善は小さく見えることがあります。',
      },
    corrected > 0 && {
      en: `${counted(corrected, 'scored label')} had been corrected. Corrections that a model prompted raise the scores of models like it.`,
      ja: `採点用のラベルのうち ${number(corrected)} 件は修正済みです。モデルの指摘による修正は、似たモデルの成績を押し上げます。`,
    },
  ].filter((caution) => caution !== false)
}

export const describeRun = (run: EvaluationRun) => ({
  ...run,
  result: { ...run.result, systems: run.result.systems.map((score) => describeSystem(score, run.result)) },
  scoredOn: scoredOn(run.result.design),
  answer: answerOf(run.result),
  cautions: cautionsOf(run.result),
})

export type DescribedRun = ReturnType<typeof describeRun>

const CLASSIFIERS = {
  default: { en: "Mekiki's default linear classifier", ja: 'Mekiki の標準の線形分類器' },
  svm: { en: 'a linear SVM', ja: '線形 SVM' },
  maxent: { en: 'a maximum entropy classifier', ja: '最大エントロピー分類器' },
}

/** A paragraph for the method section of a paper. */
export function methodOf({ settings, result, scoredOn: on }: DescribedRun): Localized {
  const { scored, decisions, copies = 0, design } = result
  const classifier = CLASSIFIERS[settings.classifier]
  const isFolded = design?.scoredOn === 'folds'
  const sentences = [
    {
      en: `We trained ${classifier.en} (seed ${settings.seed}) before and after ${counted(decisions, 'review decision')}, and scored each model on ${counted(scored, 'instance')}, using ${on.en}.`,
      ja: `${number(decisions)} 件の点検の前後で${classifier.ja}（シード ${settings.seed}）を学習し、${on.ja}により ${number(scored)} 件で採点した。`,
    },
    isFolded && {
      en: 'The folds were stratified by label, copies and near copies shared a fold, each text was scored once, and the answers of all folds were pooled.',
      ja: '分割はラベルで層化し、同一またはほぼ同一のテキストは同じ分割に入れ、各テキストを 1 回だけ採点し、全分割の予測をまとめて集計した。',
    },
    design?.scoredOn === 'held-out' &&
      design.column !== undefined && {
        en: 'All other labelled rows, including any development set, were used for training.',
        ja: 'それ以外のラベル付きの行は、開発セットも含めてすべて学習に用いた。',
      },
    copies > 0 && {
      en: `Copies and near copies of test texts (${number(copies)}) were neither learned from nor scored.`,
      ja: `テスト事例と同一またはほぼ同一のテキスト ${number(copies)} 件は、学習にも採点にも用いていない。`,
    },
    {
      en: "Intervals are 95%: Wilson's for accuracy, and the jackknife's for macro-F1 and Matthews' correlation coefficient (MCC). Each model's accuracy was compared with the baseline's by McNemar's exact test, without correction for the number of tests.",
      ja: '区間は 95% で、正解率には Wilson 法、マクロ F1 と Matthews 相関係数（MCC）にはジャックナイフ法を用いた。各モデルの正解率は McNemar の正確検定でベースラインと比較し、多重比較の補正はしていない。',
    },
  ].filter((sentence) => sentence !== false)
  return { en: sentences.map(({ en }) => en).join(' '), ja: sentences.map(({ ja }) => ja).join('') }
}
