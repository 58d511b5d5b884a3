import type { Localized } from '../../user-error'
import type { Candidate, ParaphraseItem } from '../items'

/** Why a form got its score. `forms` is what the nouns in question take; empty if they take none. */
export type Reason =
  /** This very item was judged in the project. */
  | { kind: 'judged' }
  /** The lexicon lists this noun with this pattern. */
  | { kind: 'listed'; forms: readonly string[] }
  /** The lexicon has a rule for a class of this noun. */
  | { kind: 'class'; name: string; like: readonly string[]; forms: readonly string[] }
  /** The lexicon marks the form as one that could be argued either way. */
  | { kind: 'arguable' }
  /** The pattern's usual forms. */
  | { kind: 'usual'; forms: readonly string[] }
  /** Nouns judged in the project with this pattern, which take the form or do not. */
  | { kind: 'learned'; like: readonly string[]; form: string; takes: boolean }
  /** The pattern is not listed, but its verb is like that of a listed one. */
  | { kind: 'similar-pattern'; pattern: string; forms: readonly string[] }
  | { kind: 'unknown-pattern' }
  | { kind: 'no-verb' }

export interface Verdict {
  form: string
  /** The probability that the form is synonymous. */
  score: number
  synonymous: boolean
  reason: Reason
}

/** Both methods expect normalised input. */
export interface Judge {
  verdict(item: ParaphraseItem): Verdict
  /** する, させる, される and every other form with some evidence, best first. Those left out are unlikely. */
  verdicts(candidate: Candidate): Verdict[]
}

function taking(forms: readonly string[]): Localized {
  if (forms.length === 0) return { en: 'no form', ja: 'どの形にもならない' }
  return { en: forms.join(' or '), ja: `「${forms.join('」「')}」になる` }
}

function likeNouns(nouns: readonly string[], forms: readonly string[], takes = true): Localized {
  const { en, ja } = taking(forms)
  const isOne = nouns.length === 1
  const verb = takes ? (isOne ? 'takes' : 'take') : isOne ? 'does not take' : 'do not take'
  return {
    en: `like ${nouns.join(' and ')}, which ${verb} ${en}`,
    ja: `${takes ? ja : `「${forms.join('」「')}」にならない`}「${nouns.join('」「')}」に似ています`,
  }
}

/** Whether the project's answers decided a verdict, as against the lexicon. */
export const isFromAnswers = ({ kind }: Reason) => kind === 'judged' || kind === 'learned'

export function describeReason(reason: Reason): Localized {
  switch (reason.kind) {
    case 'judged':
      return { en: 'judged in this project', ja: 'このプロジェクトで判定済みです' }
    case 'listed': {
      const { en, ja } = taking(reason.forms)
      return { en: `the lexicon lists this phrase with ${en}`, ja: `辞書では${ja}表現です` }
    }
    case 'arguable':
      return { en: 'the lexicon marks this form as arguable', ja: '辞書では判断が分かれる形式です' }
    case 'class':
      return likeNouns(reason.like, reason.forms)
    case 'usual': {
      const { en, ja } = taking(reason.forms)
      return { en: `this pattern usually takes ${en}`, ja: `ふつう${ja}パターンです` }
    }
    case 'learned': {
      const { en, ja } = likeNouns(reason.like, [reason.form], reason.takes)
      return { en: `${en} in this project's answers`, ja: `このプロジェクトの判定で${ja}` }
    }
    case 'similar-pattern': {
      const { en, ja } = likeNouns([reason.pattern], reason.forms)
      return { en: `the pattern is ${en}`, ja: `パターンが、${ja}` }
    }
    case 'unknown-pattern':
      return { en: 'nothing is known of this pattern yet', ja: 'このパターンの手がかりはまだありません' }
    case 'no-verb':
      return { en: 'the noun cannot be made a verb', ja: '名詞を動詞にできません' }
  }
}
