import { notifications } from '@mantine/notifications'
import { isTRPCClientError } from '@trpc/client'
import type { AppRouter, Localized } from '../../main/hosts/api/types'
import { localize } from './language'

/** A fault that already has its words. */
export class Failure extends Error {
  constructor(readonly words: Localized) {
    super(words.en)
  }
}

export class Cancelled extends Failure {
  constructor() {
    super({ en: 'Cancelled.', ja: '中止しました。' })
  }
}

const UNREACHABLE = {
  en: 'Mekiki is not answering, so this was not done. Start it again and open its new window or URL.',
  ja: 'Mekiki から応答がないため、実行できませんでした。起動し直して、新しいウィンドウか URL を開いてください。',
}

export function wordsOf(error: unknown): Localized {
  if (error instanceof Failure) return error.words
  if (isTRPCClientError<AppRouter>(error)) return error.data?.words ?? UNREACHABLE
  return { en: String(error), ja: String(error) }
}

const closeButtonProps = () => ({ 'aria-label': localize({ en: 'Close', ja: '閉じる' }) })

export function notify(message: string): void {
  notifications.show({ message, color: 'teal', closeButtonProps: closeButtonProps() })
}

export const notifySaved = (path: string) =>
  notify(localize({ en: `Saved ${path}`, ja: `${path} に保存しました` }))

export function notifyError(error: unknown): void {
  const message = localize(wordsOf(error))
  if (error instanceof Cancelled) return notify(message)
  notifications.show({
    id: message,
    message,
    color: 'red',
    autoClose: false,
    closeButtonProps: closeButtonProps(),
  })
}

/** Makes an event handler of async work, showing the user whatever goes wrong. */
export const handler =
  <Arguments extends unknown[]>(work: (...args: Arguments) => Promise<unknown>) =>
  (...args: Arguments) =>
    void work(...args).catch(notifyError)
