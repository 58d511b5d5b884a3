import type { ComponentType } from 'react'
import type {
  ItemRef,
  Localized,
  CommentedAnswer,
  SentAnswer,
  ShownItem,
} from '../../../main/hosts/api/types'

/** What a card can do. Each is ignored while an answer is being saved, or before the item can have been read. */
interface ReviewActions {
  /** Saves the answer on the item on show, with any `others` in the same action, and goes on. */
  answer: (verdict: string, value?: string | null, others?: SentAnswer[]) => void
  /** Saves answers on other items, and stays on this one. False if it was ignored. */
  answerOthers: (answers: SentAnswer[]) => boolean
  /** Shows another item, such as another form of the same candidate. */
  show: (item: ItemRef) => void
}

export interface CardProps<Content, Hint> extends ReviewActions {
  item: ShownItem<Content, Hint>
}

export type Fields = Record<string, string | number | boolean | null>

/** How one kind of item looks in the review screen: the default export of `NAME.card.tsx`. */
export interface CardView<Content = unknown, Hint = unknown> {
  kind: string
  /** The item. `hint` is null in a blind queue. */
  Body: ComponentType<CardProps<Content, Hint>>
  /** Its answers, as `KeyButton`s; they stay mounted from item to item. Unsure, skip, back, undo and comment are added to them. */
  Choices: ComponentType<CardProps<Content, Hint>>
  /** An item on one line, from its exported fields. Without it, the fields are listed. */
  summarize?: (fields: Fields) => string
  /** A decision in words. Unsure needs none. */
  describe: (decision: Pick<CommentedAnswer, 'verdict' | 'value'>) => Localized
}
