import type { ComponentType } from 'react'
import type { Answer, ItemRef, Localized, SentAnswer, ShownItem } from '../../../main/hosts/api/types'
import { queryClient, trpc } from '../../app/api'
import { REVIEW_KEYS } from './keys'

/** What a card can do. Each is ignored while an answer is being saved, or before the item can have been read. */
interface ReviewActions {
  /** Saves the answer on the item on show, with any `others` in the same action, and goes on. */
  answer: (verdict: string, value?: string | null, others?: SentAnswer[]) => void
  /** Saves answers on other items, and stays on this one. False if it was ignored. */
  answerOthers: (answers: SentAnswer[]) => boolean
  /** Shows another item, such as another form of the same candidate. */
  show: (item: ItemRef) => void
}

export interface CardProps<Item extends ShownItem = ShownItem> extends ReviewActions {
  item: Item
  /** What has been entered on the card and not saved. `Body` and `Answers` share it, and it goes with the item. */
  entered: unknown
  setEntered: (entered: unknown) => void
}

export type Fields = Record<string, string | number | boolean | null>

/** How one kind of item looks under review. The prompt, the answers' buttons and their keys come from its question. */
export interface CardView<Item extends ShownItem = ShownItem> {
  kind: string
  /** The item. `hint` is null in a blind queue. */
  Body: ComponentType<CardProps<Item>>
  /** In place of the usual buttons, where an answer means more than its question says. `AnswerButtons` draws those. */
  Answers?: ComponentType<CardProps<Item>>
  /** `Answers` shows the prompt itself, and `Body` stays while several questions are asked about one subject. */
  asksItself?: boolean
  /** Whether `Answers` has its own button for Unsure, as a card of several items needs. */
  hasOwnUnsure?: boolean
  /** In place of the question's prompt, where the item has its own. */
  prompt?: (item: Item, entered: unknown) => string | undefined
  /** Beside the prompt: where the item is from. */
  caption?: (item: Item) => string
  /** An item on one line, from its exported fields. Without it, the fields are listed. */
  summarize?: (fields: Fields) => string
}

/** A card is given only items of its own kind, which the list of all cards cannot say in its type. */
export const defineCard = <Item extends ShownItem>(card: CardView<Item>) => card as unknown as CardView

/** A project's summary is loaded before any of its screens. */
export const kindInProject = (kind: string) =>
  queryClient.getQueryData(trpc.projects.summary.queryKey())?.kinds.find(({ name }) => name === kind)

export const questionOf = (kind: string) => kindInProject(kind)?.question

/** The annotator's answer, unless they have none or gave two. */
export const ownAnswer = ({ own }: ShownItem) => (own.length === 1 ? own[0] : undefined)

/** Any kind's answer in words, for tables of answers and votes. */
export function describeAnswer(kind: string, { verdict, value }: Answer): Localized {
  if (verdict === 'unsure') return REVIEW_KEYS.unsure.label
  if (verdict === 'disputed') return { en: 'Disputed', ja: '不一致' }
  const choice = questionOf(kind)?.choices.find((each) => each.verdict === verdict)
  if (value === null) return choice?.title ?? { en: verdict, ja: verdict }
  const { en = '{}', ja = '{}' } = choice?.titleWithValue ?? {}
  return { en: en.replace('{}', () => value), ja: ja.replace('{}', () => value) }
}
