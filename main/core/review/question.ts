// What an item asks. Which answers it permits, and how they are read and scored, follow from its type.

import { type Answer, UNSURE } from '../../engine/log/derive'
import type { Measure } from '../../engine/metrics/systems'
import { parseNumber } from '../../engine/parse-number'
import { type Localized, UserError } from '../../engine/user-error'
import { foldName, parseYesOrNo } from '../../formats/table/columns'

const MAX_LABEL_LENGTH = 1000
export const MAX_TYPED_LENGTH = 100_000

export interface Choice {
  verdict: string
  title: Localized
  /** What it means, in the words of whoever declared the question. */
  description?: string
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
  /**
   * `choices` is any number of its `options`, and `preference` is between two texts, A and B. `label` is one choice
   * among the `labels` in the item's content, or a new one.
   */
  type: 'yes-no' | 'choice' | 'choices' | 'scale' | 'preference' | 'text' | 'label'
  prompt: Localized
  /** Unsure is permitted besides these. On a scale they are its points, lowest first, and each verdict is a number. */
  choices: readonly Choice[]
  options?: readonly Choice[]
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

/** The answer to several choices where none applies, and to a correction where none is needed. */
export const NONE = 'none'

/** Between the options in an answer to several choices. */
export const OPTION_SEPARATOR = '; '

export const severalChoices = (prompt: Localized, options: readonly Choice[]): Question => ({
  type: 'choices',
  prompt,
  options,
  choices: [
    { verdict: 'chosen', title: { en: 'Chosen', ja: '選択あり' }, takes: 'options' },
    { verdict: NONE, title: { en: 'None of these', ja: '該当なし' } },
  ],
})

export const aPreference = (prompt: Localized): Question => ({
  type: 'preference',
  prompt,
  choices: [
    { verdict: 'a', title: { en: 'A', ja: 'A' }, key: '1' },
    { verdict: 'b', title: { en: 'B', ja: 'B' }, key: '2' },
    { verdict: 'tie', title: { en: 'About the same', ja: '同じくらい' }, key: '0' },
  ],
})

export const aCorrection = (prompt: Localized): Question => ({
  type: 'text',
  prompt,
  choices: [
    { verdict: 'corrected', title: { en: 'Correct it', ja: '修正する' }, key: 'e', takes: 'text' },
    { verdict: NONE, title: { en: 'No change needed', ja: '修正不要' }, key: 'n' },
  ],
})

export const verdictsOf = ({ choices }: Question) => [...choices.map(({ verdict }) => verdict), UNSURE]

/** The numbers of a scale. Ratings no further apart than `tolerance`, a step or a fifth of the scale, are close. */
export function scaleOf({ type, choices }: Question) {
  if (type !== 'scale') return undefined
  const points = choices.map(({ verdict }) => Number(verdict))
  const [min, max] = [points[0]!, points.at(-1)!]
  const step = points[1]! - min
  return { points, min, max, step, tolerance: points.length > 2 ? Math.max(step, (max - min) / 5) + 1e-9 : 0 }
}

/** The point of a scale that is nearest to a number on it, such as a mean. */
export function nearestPoint(question: Question, number: string): string {
  const { min, step } = scaleOf(question)!
  return question.choices[Math.round((Number(number) - min) / step)]!.verdict
}

/** Systems are compared by the last two. */
export function measuresOf({ type }: Question): Measure[] {
  if (type === 'scale') return ['mae', 'pearson', 'spearman']
  return type === 'yes-no' ? ['precision', 'recall', 'f', 'accuracy'] : ['accuracy']
}

export const lacks = (columns: string) => new UserError(`it has no ${columns}`, `${columns} がありません`)

/** What a down-weighted item counts for, unless a weight is given: the smallest of the three density bands. */
export const USUAL_WEIGHT = 0.1

const choiceNamed = (choices: readonly Choice[], typed: string) =>
  choices.find(({ verdict }) => verdict === typed) ??
  choices.find(({ verdict }) => foldName(verdict) === foldName(typed))

function refuseAnswer(column: string, typed: string, permitted: readonly string[]): never {
  const known =
    permitted.length > 15
      ? [...permitted.slice(0, 3), '…', ...permitted.slice(-2)].join(', ')
      : permitted.join(', ')
  throw new UserError(
    `${column} cannot be "${typed}" (use one of ${known})`,
    `${column} に ${typed} は使えません（使える値: ${known}）`,
  )
}

/** Each gives one spelling, so that people who mean the same agree. */
const VALUE_READERS = {
  label(typed = '') {
    const label = typed.trim().normalize()
    if (label === '') throw lacks('label')
    if (label.length <= MAX_LABEL_LENGTH) return label
    throw new UserError('a label has up to 1,000 characters', 'ラベルは 1,000 文字以内にしてください')
  },
  text(typed = '') {
    const text = typed.trim().normalize().replace(/\r\n?/g, '\n')
    if (text === '') throw lacks('text')
    if (text.length <= MAX_TYPED_LENGTH) return text
    throw new UserError(
      'a correction has up to 100,000 characters',
      '修正文は 100,000 文字以内にしてください',
    )
  },
  options(typed = '', { options = [] }: Question) {
    const pieces = typed.replace(/^\s*\[|\]\s*$/g, '').split(/[;|；]/)
    const unquoted = (piece: string) => piece.trim().replace(/^(["'])(.*)\1$/s, '$2')
    const chosen = pieces
      .flatMap((piece) => (choiceNamed(options, unquoted(piece)) ? piece : piece.split(/[,、，]/)))
      .filter((piece) => piece.trim() !== '')
      .map(
        (piece) =>
          choiceNamed(options, unquoted(piece)) ??
          refuseAnswer(
            'answer',
            unquoted(piece),
            options.map(({ verdict }) => verdict),
          ),
      )
    if (chosen.length === 0) throw lacks('value')
    return options.flatMap((option) => (chosen.includes(option) ? option.verdict : [])).join(OPTION_SEPARATOR)
  },
  weight(typed: string | undefined) {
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

export function verdictIn({ type, choices }: Question, cells: Cells): string | undefined {
  const typed = (type === 'yes-no' ? cells.synonymous : undefined) ?? cells.verdict ?? cells.decision
  if (typed === undefined) return type === 'label' && cells.label !== undefined ? 'label' : undefined
  const exact = choiceNamed(choices, typed)?.verdict
  if (exact !== undefined) return exact
  const isYes = type === 'yes-no' ? parseYesOrNo(typed) : undefined
  if (isYes !== undefined) return isYes ? 'yes' : 'no'
  // A spreadsheet or pandas writes 3 as 3.0.
  const number = parseNumber(typed) ?? parseNumber(typed, ',')
  return (
    choices.find(({ verdict }) => number !== undefined && Number(verdict) === number)?.verdict ??
    foldName(typed)
  )
}

/** The answer that the cells give, or an error if the question does not permit it. */
export function answerIn(
  question: Question,
  cells: Cells,
  column = cells.verdict === undefined && cells.decision !== undefined ? 'decision' : 'verdict',
): Answer {
  const verdict = verdictIn(question, cells)
  if (verdict === undefined) throw lacks(question.type === 'label' ? 'label' : 'verdict')
  const choice = question.choices.find((each) => each.verdict === verdict)
  if (!choice && verdict !== UNSURE) refuseAnswer(column, verdict, verdictsOf(question))
  if (choice?.takes)
    return { verdict, value: VALUE_READERS[choice.takes](cells.value ?? cells[choice.takes], question) }
  if (cells.value === undefined) return { verdict, value: null }
  throw new UserError(`${verdict} takes no value`, `${verdict} に value は付けられません`)
}

/** The choice whose value is the whole answer, as a label or a correction is. */
const typedChoice = ({ type, choices }: Question) =>
  type === 'label' || type === 'choices' || type === 'text' ? choices[0] : undefined

/** For files and tools in which an answer is one cell: the label, the options or the text, or else the verdict. */
export const asOneWord = (question: Question, { verdict, value }: Answer) =>
  question.type === 'label' || verdict === typedChoice(question)?.verdict ? value : verdict

export function fromOneWord(question: Question, word: string): Answer {
  const typed = typedChoice(question)
  const bare = word.trim() === '[]' ? NONE : foldName(word)
  if (typed && (question.type === 'label' || (bare !== NONE && bare !== UNSURE)))
    return answerIn(question, { verdict: typed.verdict, value: word })
  return answerIn(question, { verdict: typed ? bare : word }, 'answer')
}
