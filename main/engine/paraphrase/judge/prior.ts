import type { Entry } from './lexicon-index'
import type { Reason } from './verdict'

export const VOICES = ['する', 'させる', 'される']

type Ground = Entry['reason']['kind']

/** How often the first form of a reading is right, and how many judgments of other nouns that is worth. */
const TRUST: Record<Ground, { first: number; weight: number }> = {
  listed: { first: 0.97, weight: 4 },
  class: { first: 0.93, weight: 2 },
  usual: { first: 0.92, weight: 2 },
  // Most unlisted patterns are not light verbs, so a likeness is a reason to ask but not to propose.
  'similar-pattern': { first: 0.45, weight: 0.7 },
  'unknown-pattern': { first: 0, weight: 0.7 },
}
const LATER_FORM_DISCOUNT = 0.92
const ARGUABLE_DISCOUNT = 0.4
const UNLISTED_VOICE = 0.03
const UNLISTED_FORM = 0.005

/** How common each form is among patterns of which nothing is known. */
const BASE_RATES = new Map([
  ['する', 0.35],
  ['される', 0.12],
  ['させる', 0.08],
  ['しようとする', 0.05],
  ['してもらう', 0.05],
  ['している', 0.04],
  ['できる', 0.03],
  ['させようとする', 0.03],
  ['しはじめる', 0.02],
  ['しつづける', 0.02],
])
const RARE_FORM = 0.01

export const isGuess = ({ reason }: Entry) =>
  reason.kind === 'similar-pattern' || reason.kind === 'unknown-pattern'

/** The probability of a form before any judgment. */
export function priorOf(entry: Entry, form: string): number {
  const { forms, arguable } = entry.reading
  const { first } = TRUST[entry.reason.kind]
  const rank = forms.indexOf(form)
  const stated =
    rank >= 0 ? first * LATER_FORM_DISCOUNT ** rank : arguable.includes(form) ? first * ARGUABLE_DISCOUNT : 0
  if (isGuess(entry)) return Math.max(stated, BASE_RATES.get(form) ?? RARE_FORM)
  return Math.max(stated, VOICES.includes(form) ? UNLISTED_VOICE : UNLISTED_FORM)
}

export const priorReason = (entry: Entry, form: string): Reason =>
  !isGuess(entry) && entry.reading.arguable.includes(form) ? { kind: 'arguable' } : entry.reason

export const priorWeightOf = ({ reason }: Entry) => TRUST[reason.kind].weight

/** The forms worth a look before any judgment. */
export const priorForms = (entry: Entry) => [
  ...entry.reading.forms,
  ...entry.reading.arguable,
  ...(isGuess(entry) ? BASE_RATES.keys() : VOICES),
]
