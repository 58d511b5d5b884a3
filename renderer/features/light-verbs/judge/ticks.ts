// The state of a card that asks about several paraphrases.
import type {
  Illustration,
  ParaphraseHint,
  ParaphraseRelated,
  SentAnswer,
  ShownItem,
} from '../../../../main/hosts/api/types'
import { type CardProps, ownAnswer } from '../../../core/review/cards'
import { LINE_KEYS } from './keys'

export type Item = ShownItem<Illustration, ParaphraseHint, ParaphraseRelated>

export interface Line extends Pick<Item, 'key' | 'content'> {
  /** The annotator's saved answer. */
  verdict: string | null
  hint?: Item['hint']
  related?: Item['related']
}

interface Entered {
  /** By key: what was changed on the card. */
  marks: Record<string, string>
  /** The pages that More forms has shown, which follow the card's own. */
  more: Line[][]
  page: number
  /** What the next digit says, if not Yes. */
  pending?: 'unsure' | 'bad'
}

export const CLOSING = ['no-form', 'no-verb']
/** Whether the annotator has said that no form of the candidate fits. */
export const isClosed = ({ related }: Item) => CLOSING.includes(related.candidate.verdict ?? '')

/** Several candidates that only drop a particle, as against one candidate's forms. */
export const isBulk = ({ together, related }: Item) =>
  together?.some((each) => each.related.candidate.key !== related.candidate.key) ?? false

const NOTHING: Entered = { marks: {}, more: [], page: 0 }
const PAGE_SIZE = Object.keys(LINE_KEYS).length

export function ticksOf({ item, entered, setEntered, answer, answerOthers }: CardProps<Item>) {
  const state = (entered as Entered | undefined) ?? NOTHING
  const { marks, more, page, pending } = state
  const change = (changes: Partial<Entered>) => setEntered({ ...state, pending: undefined, ...changes })
  const own: Line[] = (item.together ?? [item]).map((each) => ({
    ...each,
    verdict: ownAnswer(each)?.verdict ?? null,
  }))
  // A lone item is not left on a page of its own.
  const pages = own.length === 1 && more[0] ? [[...own, ...more[0]], ...more.slice(1)] : [own, ...more]
  const seen = pages.flat()
  const inBulk = isBulk(item)
  const markOf = ({ key, verdict, hint }: Line) =>
    marks[key] ?? verdict ?? (inBulk && hint?.synonymous ? 'yes' : 'no')

  /** Answers every line that has been shown, in one action. */
  function save(verdictOf: (line: Line) => string = markOf, others: SentAnswer[] = []) {
    const rest = seen.filter(({ key }) => key !== item.key)
    answer(verdictOf(own.find(({ key }) => key === item.key)!), null, [
      ...rest.map((line) => ({ kind: item.kind, key: line.key, verdict: verdictOf(line) })),
      ...others,
    ])
  }

  function press(line: Line) {
    if (pending !== 'bad') {
      const mark = pending ?? 'yes'
      return change({ marks: { ...marks, [line.key]: markOf(line) === mark ? 'no' : mark } })
    }
    change({})
    const rewrite = line.related?.rewrite
    if (rewrite) answerOthers([{ ...rewrite, verdict: rewrite.verdict === 'bad' ? null : 'bad' }])
  }

  /** The next page; after the last one, the first again. */
  function turnPage(forms: readonly Line[]) {
    if (page + 1 < pages.length) return change({ page: page + 1 })
    const joins = seen.length === 1
    const unseen = forms
      .filter(({ key }) => !seen.some((line) => line.key === key))
      .slice(0, PAGE_SIZE - Number(joins))
    if (unseen.length === 0) change({ page: 0 })
    else change({ more: [...more, unseen], page: joins ? 0 : page + 1 })
  }

  return {
    hasSeveral: seen.length > 1,
    inBulk,
    lines: pages[page]!,
    seen,
    pending,
    isFresh: entered === undefined && own.every(({ verdict }) => verdict === null),
    markOf,
    press,
    save,
    turnPage,
    tick: (key: string) => change({ marks: { ...marks, [key]: 'yes' } }),
    askFor: (wanted: Entered['pending']) => change({ pending: pending === wanted ? undefined : wanted }),
  }
}

export type Ticks = ReturnType<typeof ticksOf>
