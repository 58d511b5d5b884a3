// Says in one or two sentences what a comparison shows, and what to do next.
import type { Comparison } from '../../../engine/pairs/comparison/differences'
import type { Localized } from '../../../engine/user-error'

type Named = Omit<Comparison, 'first' | 'second' | 'higher'> & {
  first: string
  second: string
  higher: string | null
}

function unlinked({ first, second }: Named, isPreference: boolean): Localized {
  return isPreference
    ? {
        en: `${first} and ${second} cannot be ranked, as no chain of comparisons links them; judge them against each other on the same sources.`,
        ja: `${first} と ${second} は、直接にも間接にも比較されていないため順位を付けられません。同じ原文で両者を比較してください。`,
      }
    : {
        en: `${first} and ${second} were rated by different people, so their difference may be only the raters' strictness; have the same people rate both.`,
        ja: `${first} と ${second} は別々の人が評価したため、差は評価者の厳しさの違いだけかもしれません。同じ人が両方を評価してください。`,
      }
}

function finding(
  { first, second, higher, moreSources, interval }: Named,
  isPreference: boolean,
  measure: Localized,
): Localized {
  const lower = higher === first ? second : first
  if (higher !== null) {
    return isPreference
      ? { en: `${higher} is preferred to ${lower}.`, ja: `${higher} は ${lower} より好まれています。` }
      : {
          en: `${higher} has a higher ${measure.en.replace(/^./, (letter) => letter.toLowerCase())} than ${lower}.`,
          ja: `${higher} は ${lower} より${measure.ja}が高くなっています。`,
        }
  }
  const [en, ja] = [
    `${first} and ${second} are not separated`,
    `${first} と ${second} の差は確認できません。`,
  ]
  if (!interval)
    return {
      en: `${en}; judge more sources of each.`,
      ja: `${ja}それぞれ、もっと多くの原文を評価してください。`,
    }
  if (moreSources === null) {
    const most = Math.max(-interval.low, interval.high).toPrecision(2)
    return {
      en: `${en}; so far they are almost level, but the true difference could be as large as ${most}. Judge more sources if that would matter.`,
      ja: `${ja}今のところほぼ同じですが、実際には最大で ${most} の差がありえます。それが問題になるなら、さらに評価してください。`,
    }
  }
  const count = moreSources.toLocaleString('en')
  return {
    en: `${en}; about ${count} more sources would show a difference this large.`,
    ja: `${ja}あと約 ${count} 件の原文を評価すれば、この大きさの差を確認できる見込みです。`,
  }
}

export function adviceOn(comparison: Named, isPreference: boolean, measure: Localized): Localized {
  if (!comparison.adjusted) return unlinked(comparison, isPreference)
  const { en, ja } = finding(comparison, isPreference, measure)
  if (!comparison.isUneven) return { en, ja }
  return isPreference
    ? {
        en: `${en} They met different opponents, so this rests on the adjusted win rates.`,
        ja: `${ja}比較相手に偏りがあるため、補正後の勝率で判断しています。`,
      }
    : {
        en: `${en} Their raters differ in strictness, so this rests on the adjusted figures.`,
        ja: `${ja}評価者の厳しさに偏りがあるため、補正後の値で判断しています。`,
      }
}
