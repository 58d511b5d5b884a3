// What is said of a ranking of suspects, in the window and on the command line alike.
import type { Outlook } from '../../../engine/classify/suspects/outlook'
import type { Reliability } from '../../../engine/classify/suspects/suspicions'
import type { Localized } from '../../../engine/user-error'
import { listSome } from '../../../formats/table/columns'

export type WordModel = Reliability & { word: string }

const percent = (share: number) => `${Math.round(100 * share)}%`
const whole = (count: number) => Math.round(count).toLocaleString('en')

/** Null where every model has learned something. */
export function describeWeakModels(models: readonly WordModel[]): Localized | null {
  const weak = models.filter(({ isWeak }) => isWeak)
  if (weak.length === 0) return null
  const [agreement, majority] = [weak[0]!.agreement, weak[0]!.majority].map(percent)
  const words = listSome(weak.map(({ word }) => word))
  const [en, ja] =
    models.length === 1
      ? [
          `it agrees with ${agreement} of the labels, against ${majority}`,
          `ラベルとの一致は ${agreement}、最多のラベルだけなら ${majority}`,
        ]
      : [
          `for ${weak.length} of ${models.length} words: ${words}`,
          `${models.length} 語のうち ${weak.length} 語: ${words}`,
        ]
  return {
    en: `The model is little or no better than always answering the majority class (${en}). It flags few labels, and that does not show that they are right.`,
    ja: `モデルは、常に最多のラベルを答えるのとほとんど変わりません（${ja}）。指摘はわずかですが、ラベルが正しいという意味ではありません。`,
  }
}

export function describeOutlook(outlook: Outlook & { low?: number; high?: number }): Localized {
  const { low, high, worthChecking } = outlook
  const [errors, next, found] = [outlook.errors, worthChecking, outlook.errorsAmongThem].map(whole)
  const [from, to] = low === undefined || high === undefined ? [] : [low, high].map(whole)
  const count = {
    en: `Wrong labels that probably remain: about ${errors}${to ? ` (${from} to ${to})` : ''}.`,
    ja: `残っている誤りは約 ${errors} 件${to ? `（${from}〜${to} 件）` : ''}と見込まれます。`,
  }
  if (outlook.errorsAmongThem < 0.5)
    return {
      en: `${count.en} Going on no longer pays: about one check in ten would find one, or fewer.`,
      ja: `${count.ja}続けても、見つかるのは 10 件に 1 件程度以下です。`,
    }
  return {
    en: `${count.en} The top ${next} hold about ${found}; past them, under 1 in 10 is wrong.`,
    ja: `${count.ja}上位 ${next} 件を点検すると約 ${found} 件が見つかり、その先は 10 件に 1 件を下回ります。`,
  }
}

export const TEST_CORRECTION_NOTE: Localized = {
  en: 'Correcting only the test labels that a model disputes raises the score of that model and of models like it, because the errors that it shares are never looked at. Report the score on the original labels too, or check every test label.',
  ja: 'モデルが疑ったテストラベルだけを直すと、モデルと同じ誤りは見直されないため、そのモデルや似たモデルのスコアが高く出ます。元のラベルでのスコアも報告するか、すべてのテストラベルを点検してください。',
}
