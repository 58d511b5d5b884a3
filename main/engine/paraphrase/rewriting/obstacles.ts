import type { Localized } from '../../user-error'

/** Why a construction cannot be rewritten in its sentence. */
export const OBSTACLES = {
  compound: {
    en: 'the compound can neither stay whole nor be split',
    ja: '複合語をそのまま動詞にすることも、分けることもできません',
  },
  clause: { en: 'a clause modifies the noun', ja: '名詞に連体修飾節がかかっています' },
  modifier: { en: 'a modifier of the noun cannot modify a verb', ja: '名詞の修飾語を動詞にかけられません' },
  coordination: { en: 'the noun is one of a list', ja: '名詞がほかの名詞と並列されています' },
  genitive: {
    en: 'the verb has no place for the phrase before the noun',
    ja: '名詞の前の句を動詞の格にできません',
  },
  focus: { en: 'は or も would be lost', ja: '「は」「も」の意味が失われます' },
  distance: {
    en: 'other words stand between the noun and the verb',
    ja: '名詞と動詞の間にほかの語句があります',
  },
  voice: { en: 'the verb cannot take this voice here', ja: 'この文ではその態にできません' },
  ending: { en: 'the form does not fit what follows the verb', ja: '動詞に続く表現と形式が合いません' },
  idiom: { en: 'the words are a set phrase here', ja: 'ここでは慣用的な言い方です' },
  doubt: {
    en: 'the rewritten sentence would too likely be wrong',
    ja: 'この文では書き換えが不自然になるおそれがあります',
  },
} satisfies Record<string, Localized>

export type Obstacle = keyof typeof OBSTACLES

export const isObstacle = (result: unknown): result is Obstacle => typeof result === 'string'
