import type { Localized } from '../../main/hosts/api/types'
import { createStore } from './store'

export type Language = keyof Localized

export const language = createStore<Language>('en')

/** A screen's words. The compiler holds the Japanese to the same names and parameters as the English. */
export const defineMessages = <Messages>(messages: { en: Messages; ja: NoInfer<Messages> }) => messages

/** Picks the current language from `defineMessages`, or from any `{ en, ja }`. */
export const useMessages = <Messages>(messages: Record<Language, Messages>) => messages[language.use()]

/** For `{ en, ja }` values that come from the backend. */
export function useLocalize() {
  const current = language.use()
  return (words: Localized) => words[current]
}

/** Outside a component. */
export const localize = <Messages>(messages: Record<Language, Messages>) => messages[language.get()]
