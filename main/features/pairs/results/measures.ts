// The number that each type of question makes of an answer.
import { NONE, OPTION_SEPARATOR, type Question, scaleOf } from '../../../core/review/question'
import type { Vote } from '../../../engine/log/derive'
import { type Scale, SHARE } from '../../../engine/pairs/comparison/estimates'
import { type Localized, UserError } from '../../../engine/user-error'
import { foldName } from '../../../formats/table/columns'

export interface Category {
  name: string
  title: Localized
}

export interface Measure {
  title: Localized
  /** The category whose share it is, where the question has several that could be measured. */
  choice: string | null
  scale: Scale
  /** Whether more of it is a fault, as with errors and corrections. */
  isFault: boolean
  valueOf: (vote: Vote) => number
}

const OUTCOMES: Category[] = [
  { name: 'win', title: { en: 'Wins', ja: '勝ち' } },
  { name: 'tie', title: { en: 'Ties', ja: '引き分け' } },
  { name: 'loss', title: { en: 'Losses', ja: '負け' } },
]

/** The parts of the distribution, in order. */
export function categoriesOf({ type, choices, options }: Question): Category[] {
  if (type === 'preference') return OUTCOMES
  if (type === 'text')
    return [
      { name: 'corrected', title: { en: 'Corrected', ja: '修正あり' } },
      { name: NONE, title: { en: 'Unchanged', ja: '修正なし' } },
    ]
  return (options ? [...options, choices.at(-1)!] : choices).map(({ verdict, title }) => ({
    name: verdict,
    title,
  }))
}

/** Only an answer to several choices has more than one. */
export const categoriesIn = ({ type }: Question, [, verdict, value]: Vote) =>
  type === 'choices' && value !== null ? value.split(OPTION_SEPARATOR) : [verdict]

/** The choices that each get a share with its own interval and tests. */
export const measuredChoices = ({ type, choices, options = [] }: Question) =>
  (type === 'choice' ? choices : options).map(({ verdict }) => verdict)

/** Without a `choice`, one choice measures its first, and several choices measure whether any was chosen. */
export function measureOf(question: Question, choice?: string): Measure {
  const share = (title: Localized, counted: string, isFault = false): Measure => ({
    title,
    choice: null,
    scale: SHARE,
    isFault,
    valueOf: ([, verdict]) => Number(verdict === counted),
  })
  const choices = measuredChoices(question)
  if (choice !== undefined || question.type === 'choice') {
    const name =
      choice === undefined ? choices[0] : choices.find((each) => foldName(each) === foldName(choice))
    if (name === undefined) {
      throw choices.length > 0
        ? new UserError(
            `no choice is called ${choice} (${choices.join(', ')})`,
            `${choice} という選択肢はありません (${choices.join(', ')})`,
          )
        : new UserError(
            '--choice is for a question of one choice or several choices',
            '--choice は選択式の質問にだけ指定できます',
          )
    }
    const title = { en: `Share of “${name}”`, ja: `「${name}」の割合` }
    return {
      ...share(title, name, question.type === 'choices'),
      choice: name,
      valueOf: (vote) => Number(categoriesIn(question, vote).includes(name)),
    }
  }
  switch (question.type) {
    case 'scale': {
      const scale = scaleOf(question)!
      return {
        title: { en: 'Mean', ja: '平均' },
        choice: null,
        scale,
        isFault: false,
        valueOf: ([, verdict]) => Number(verdict),
      }
    }
    case 'preference':
      return {
        ...share({ en: 'Win rate', ja: '勝率' }, 'win'),
        valueOf: ([, verdict]) => (verdict === 'tie' ? 0.5 : Number(verdict === 'win')),
      }
    case 'choices':
      return share({ en: 'Share with any choice', ja: '該当ありの割合' }, 'chosen', true)
    case 'text':
      return share({ en: 'Share corrected', ja: '修正ありの割合' }, 'corrected', true)
    default:
      return share({ en: 'Share of yes', ja: '「はい」の割合' }, 'yes')
  }
}
