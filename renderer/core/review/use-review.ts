import { useDebouncedCallback } from '@mantine/hooks'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { ItemRef, SentAnswer } from '../../../main/hosts/api/types'
import { api, type Outputs } from '../../app/api'
import { projectRevision } from '../../app/jobs'
import { localize } from '../../app/language'
import { beginWork, notify, notifyError } from '../../app/notify'
import { createStore } from '../../app/store'

/** No one reads an item this fast, so a key that comes sooner was meant for the one before. */
const UNREAD_MS = 120
/** How long the project has to be still before the item on show is read again. It keeps that out of the way of keys. */
const STILL_MS = 400

type View = Outputs['review']['view']

interface State {
  view: View
  /** Items left behind, oldest first. */
  behind: ItemRef[]
  /** Items that going back has passed over, the nearest last. */
  ahead: ItemRef[]
}

const refOf = ({ kind, key }: ItemRef): ItemRef => ({ kind, key })
const isSame = (a: ItemRef, b: ItemRef | null) => a.kind === b?.kind && a.key === b.key

/**
 * One annotator's walk through a queue, or with `only` their stay on one item. An item is replaced only after the
 * backend has saved its answer.
 */
export function useReview(queue: string, annotator: string, only?: ItemRef) {
  const [state, setState] = useState<State>()
  /** The view as it was last read again, for as long as `of` is the state. */
  const [reread, setReread] = useState<{ of: State; view: View }>()
  const [openingError, setOpeningError] = useState<unknown>()
  const [isReady] = useState(() => createStore(false))
  const shownAt = useRef(0)
  /** Undo stops here with `only`, since what came before was about other items. */
  const [actionAtOpening, setActionAtOpening] = useState<View['lastAction']>()
  const view = reread && reread.of === state ? reread.view : state?.view

  const viewOf = (item?: ItemRef | null) =>
    api.review.view.mutate({ queue, show: item ? refOf(item) : undefined })

  function open() {
    const opening = only
      ? viewOf(only).then((shown) => ({ ...shown, trail: [] }))
      : api.review.open.mutate({ queue })
    opening.then(({ trail, ...opened }) => {
      setOpeningError(undefined)
      setActionAtOpening(opened.lastAction)
      setState({ view: opened, behind: trail, ahead: [] })
    }, setOpeningError)
  }

  const onOpen = useEffectEvent(open)
  useEffect(() => onOpen(), [queue, annotator])

  useEffect(() => {
    if (!state) return
    shownAt.current = performance.now()
    // The next question about the same texts has been read already.
    const [left, shown] = [state.behind.at(-1), state.view.item]
    const timer = setTimeout(
      () => isReady.set(true),
      left?.key === shown?.key && left?.kind !== shown?.kind ? 0 : UNREAD_MS,
    )
    return () => clearTimeout(timer)
  }, [state, isReady])

  function step(work: (from: State, item: ItemRef | null) => Promise<State>): boolean {
    if (!isReady.get() || !state || !view) return false
    isReady.set(false)
    beginWork()
    work({ ...state, view }, view.item && refOf(view.item)).then(setState, (error: unknown) => {
      notifyError(error)
      isReady.set(true)
    })
    return true
  }

  // Another window may have answered the item on show, and an import may bring items to a queue that has run out.
  const readAgain = useDebouncedCallback(() => {
    if (!state || !view) return
    const { item } = view
    const shownBefore = shownAt.current
    viewOf(item).then(
      (now) => {
        if (shownAt.current !== shownBefore) return
        const isOutdated = item
          ? item.own.length === 0 && now.item!.own.length > 0 && !only
          : now.item !== null
        if (!isOutdated) return setReread({ of: state, view: now })
        step(async ({ behind }, left) => ({
          view: await viewOf(),
          behind: left ? [...behind, left] : behind,
          ahead: [],
        }))
        // A fault shows once a key meets it.
      },
      () => {},
    )
  }, STILL_MS)
  useEffect(() => projectRevision.subscribe(readAgain), [readAgain])

  /** Goes on from the item on show: to where going back came from, or else to the queue's next. */
  const leave = (call: (item: ItemRef, show: ItemRef | undefined) => Promise<View>) =>
    step(async (from, item) => {
      if (!item) return from
      const earlier = from.behind.filter((ref) => !isSame(ref, item))
      const next = await call(item, only ? item : from.ahead.at(-1))
      return { view: next, behind: [...earlier, item], ahead: from.ahead.slice(0, -1) }
    })

  return {
    view,
    openingError,
    isReady,
    /** Tells apart the drafts of two people, and of one person's answer and ruling. */
    author: `${annotator} ${view?.adjudicates}`,
    canGoBack: (state?.behind.length ?? 0) > 0,
    canUndo: only ? view?.lastAction !== actionAtOpening : view?.canUndo,
    isOnOneItem: only !== undefined,
    reload: open,

    answer: (answer: Omit<SentAnswer, keyof ItemRef>, others: SentAnswer[] = [], onSaved?: () => void) =>
      leave(async (item, show) => {
        const elapsedMs = Math.round(performance.now() - shownAt.current)
        const answers = [{ ...item, ...answer }, ...others]
        const next = await api.review.answer.mutate({ queue, show, answers, elapsedMs })
        onSaved?.()
        return next
      }),

    answerInPlace: (answers: SentAnswer[], onSaved?: () => void) =>
      step(async (from, item) => {
        const onShow = item ?? undefined
        const same = await api.review.answer.mutate({ queue, answers, onShow, show: onShow })
        onSaved?.()
        return { ...from, view: same }
      }),

    skip: () => leave((item, show) => api.review.skip.mutate({ queue, item, show })),

    show: (wanted: ItemRef) => step(async (from) => ({ ...from, view: await viewOf(wanted) })),

    back: () =>
      step(async ({ behind, ahead }, item) => ({
        view: await viewOf(behind.at(-1)),
        behind: behind.slice(0, -1),
        ahead: item ? [...ahead, item] : ahead,
      })),

    undo: () =>
      step(async () => {
        const { undone, trail, ...restored } = await api.review.undo.mutate({ queue })
        if (undone > 1)
          notify(localize({ en: `Undid ${undone} answers.`, ja: `${undone} 件の回答を取り消しました。` }))
        return { view: restored, behind: trail.filter((ref) => !isSame(ref, restored.item)), ahead: [] }
      }),

    revisitSkipped: () =>
      step(async (from) => ({ ...from, view: await api.review.revisitSkipped.mutate({ queue }), ahead: [] })),
  }
}

export type ReviewSession = ReturnType<typeof useReview>
