// What an item asks. Which answers it permits, and how they are read and scored, follow from its type.

import { type Answer, UNSURE } from '../../engine/log/derive'
import type { Measure } from '../../engine/metrics/systems'
import { parseNumber } from '../../engine/parse-number'
import { type Localized, UserError } from '../../engine/user-error'
import { foldName } from '../../formats/table/columns'

const MAX_LABEL_LENGTH = 1000

export interface Choice {
  verdict: string
  title: Localized
  /** Its default key. Without one it gets the digit of its place. */
  key?: string
  /** `SCOPE.NAME`, under which a user moves the key; by default `KIND.VERDICT`. Choices may share one. */
  keyId?: string
  /** An answer in words where it has a value, which takes the place of `{}`. */
  titleWithValue?: Localized
  /** What has to be given with this verdict. In a file it is in the column of that name, or in `value`. */
  takes?: keyof typeof VALUE_READERS
}

export interface Question {
  /** `label` is one choice among the `labels` in the item's content, or a new one. */
  type: 'yes-no' | 'choice' | 'label'
  prompt: Localized
  /** Unsure is permitted besides these. */
  choices: readonly Choice[]
}

export const yesOrNo = (
  prompt: Localized,
  yes: Localized = { en: 'Yes', ja: 'はい' },
  no: Localized = { en: 'No', ja: 'いいえ' },
): Question => ({
  type: 'yes-no',
  prompt,
  choices: [
    { verdict: 'yes', title: yes, key: 'y' },
    { verdict: 'no', title: no, key: 'n' },
  ],
})

export const oneChoice = (prompt: Localized, choices: readonly Choice[]): Question => ({
  type: 'choice',
  prompt,
  choices,
})

export const aLabel = (prompt: Localized): Question => ({
  type: 'label',
  prompt,
  choices: [{ verdict: 'label', title: { en: 'Label', ja: 'ラベル' }, takes: 'label' }],
})

export const verdictsOf = ({ choices }: Question) => [...choices.map(({ verdict }) => verdict), UNSURE]

/** Systems are compared by the last two. */
export const measuresOf = ({ type }: Question): Measure[] =>
  type === 'yes-no' ? ['precision', 'recall', 'f', 'accuracy'] : ['accuracy']

export const lacks = (columns: string) => new UserError(`it has no ${columns}`, `${columns} がありません`)

/** What a down-weighted item counts for, unless a weight is given: the smallest of the three density bands. */
export const USUAL_WEIGHT = 0.1

/** Each gives one spelling, so that people who mean the same agree. */
const VALUE_READERS = {
  label(typed = '') {
    const label = typed.trim().normalize()
    if (label === '') throw lacks('label')
    if (label.length <= MAX_LABEL_LENGTH) return label
    throw new UserError('a label has up to 1,000 characters', 'ラベルは 1,000 文字以内にしてください')
  },
  weight(typed?: string) {
    const weight =
      typed === undefined ? USUAL_WEIGHT : (parseNumber(typed) ?? parseNumber(typed, ',') ?? Number.NaN)
    if (weight >= 0 && weight < 1) return weight === USUAL_WEIGHT ? null : String(weight)
    throw new UserError(
      `a lowered weight must be from 0 to under 1, not ${typed}`,
      `下げた後の重みは 0 以上 1 未満にしてください (${typed})`,
    )
  },
}

/** A row of a file, or what a form sent. A blank cell is left out. */
export type Cells = Partial<Record<string, string>>

const YES_OR_NO = new Map([
  ...['true', '1', '○', '〇', '◯', 'はい'].map((spelling) => [spelling, 'yes'] as const),
  ...['false', '0', '×', '✕', '✖', 'いいえ'].map((spelling) => [spelling, 'no'] as const),
])

export function verdictIn({ type }: Question, cells: Cells): string | undefined {
  const typed = (type === 'yes-no' ? cells.synonymous : undefined) ?? cells.verdict ?? cells.decision
  if (typed === undefined) return type === 'label' && cells.label !== undefined ? 'label' : undefined
  const verdict = foldName(typed)
  return (type === 'yes-no' && YES_OR_NO.get(verdict)) || verdict
}

/** The answer that the cells give, or an error if the question does not permit it. */
export function answerIn(question: Question, cells: Cells): Answer {
  const verdict = verdictIn(question, cells)
  if (verdict === undefined) throw lacks(question.type === 'label' ? 'label' : 'verdict')
  const choice = question.choices.find((each) => each.verdict === verdict)
  if (!choice && verdict !== UNSURE) {
    const column = cells.verdict === undefined && cells.decision !== undefined ? 'decision' : 'verdict'
    const known = verdictsOf(question).join(', ')
    throw new UserError(
      `${column} cannot be "${verdict}" (use one of ${known})`,
      `${column} に ${verdict} は使えません（使える値: ${known}）`,
    )
  }
  if (choice?.takes)
    return { verdict, value: VALUE_READERS[choice.takes](cells.value ?? cells[choice.takes]) }
  if (cells.value === undefined) return { verdict, value: null }
  throw new UserError(`${verdict} takes no value`, `${verdict} に value は付けられません`)
}

/** For tools in which an answer is one word: the label, or else the verdict. */
export const asOneWord = ({ type }: Question, { verdict, value }: Answer) =>
  type === 'label' ? value : verdict
export const fromOneWord = (question: Question, word: string) =>
  answerIn(question, question.type === 'label' ? { label: word } : { verdict: word })
