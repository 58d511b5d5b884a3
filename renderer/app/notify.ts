import { isTRPCClientError } from '@trpc/client'
import type { AppRouter, Localized } from '../../main/hosts/api/types'
import { localize } from './language'
import { createStore } from './store'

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

const NOTICE_MS = 5000

/** What has just been done. It shows for a moment in a corner, where it covers no control. */
export const notice = createStore<string | undefined>(undefined)

let noticeTimer: ReturnType<typeof setTimeout>

export function notify(message: string): void {
  notice.set(message)
  clearTimeout(noticeTimer)
  noticeTimer = setTimeout(() => notice.set(undefined), NOTICE_MS)
}

export const notifySaved = (path: string) =>
  notify(localize({ en: `Saved ${path}`, ja: `${path} に保存しました` }))

/** The failure that no screen shows by itself, and the control that set the work off. */
export const fault = createStore<{ words: Localized; cause: Element | null } | undefined>(undefined)

let lastUsed: Element | null = null

for (const type of ['pointerdown', 'keydown'] as const)
  addEventListener(type, ({ target }) => (lastUsed = target instanceof Element ? target : null), {
    capture: true,
  })

/** Call it as work starts: the last failure is now out of date. Gives the control that the user has just used. */
export function beginWork(): Element | null {
  fault.set(undefined)
  return lastUsed
}

addEventListener('popstate', beginWork)

export function notifyError(error: unknown, cause = lastUsed): void {
  if (error instanceof Cancelled) notify(localize(error.words))
  else fault.set({ words: wordsOf(error), cause })
}

/** Makes an event handler of async work, showing the user whatever goes wrong. */
export const handler =
  <Arguments extends unknown[]>(work: (...args: Arguments) => Promise<unknown>) =>
  (...args: Arguments) => {
    const cause = beginWork()
    work(...args).catch((error: unknown) => notifyError(error, cause))
  }
