import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { ItemRef, SentAnswer } from '../../../main/hosts/api/types'
import { api, type Outputs } from '../../app/api'
import { localize } from '../../app/language'
import { notify, notifyError } from '../../app/notify'
import { createStore } from '../../app/store'

/** No one reads an item this fast, so a key that comes sooner was meant for the one before. */
const UNREAD_MS = 120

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

/** One annotator's walk through a queue. An item is replaced only after the backend has saved its answer. */
export function useReview(queue: string, annotator: string) {
  const [state, setState] = useState<State>()
  const [openingError, setOpeningError] = useState<unknown>()
  const [isReady] = useState(() => createStore(false))
  const shownAt = useRef(0)

  function open() {
    api.review.open.mutate({ queue }).then(({ trail, ...view }) => {
      setOpeningError(undefined)
      setState({ view, behind: trail, ahead: [] })
    }, setOpeningError)
  }

  const onOpen = useEffectEvent(open)
  useEffect(() => onOpen(), [queue, annotator])

  useEffect(() => {
    if (!state) return
    shownAt.current = performance.now()
    const timer = setTimeout(() => isReady.set(true), UNREAD_MS)
    return () => clearTimeout(timer)
  }, [state, isReady])

  function step(work: (from: State, item: ItemRef | null) => Promise<State>): boolean {
    if (!isReady.get() || !state) return false
    isReady.set(false)
    work(state, state.view.item && refOf(state.view.item)).then(setState, (error: unknown) => {
      notifyError(error)
      isReady.set(true)
    })
    return true
  }

  /** Goes on from the item on show: to where going back came from, or else to the queue's next. */
  const leave = (call: (item: ItemRef, show: ItemRef | undefined) => Promise<View>) =>
    step(async ({ view, behind, ahead }, item) => {
      if (!item) return { view, behind, ahead }
      const earlier = behind.filter((ref) => !isSame(ref, item))
      return { view: await call(item, ahead.at(-1)), behind: [...earlier, item], ahead: ahead.slice(0, -1) }
    })

  const elapsedMs = () => Math.round(performance.now() - shownAt.current)

  return {
    view: state?.view,
    openingError,
    isReady,
    canGoBack: (state?.behind.length ?? 0) > 0,
    reload: open,

    answer: (reply: Omit<SentAnswer, keyof ItemRef>, others: SentAnswer[] = []) =>
      leave((item, show) =>
        api.review.answer.mutate({
          queue,
          show,
          answers: [{ ...item, ...reply }, ...others],
          elapsedMs: elapsedMs(),
        }),
      ),

    answerInPlace: (answers: SentAnswer[]) =>
      step(async (from, item) => ({
        ...from,
        view: await api.review.answer.mutate({ queue, answers, show: item ?? undefined }),
      })),

    skip: () => leave((item, show) => api.review.skip.mutate({ queue, item, show })),

    show: (wanted: ItemRef) =>
      step(async (from) => ({ ...from, view: await api.review.view.mutate({ queue, show: refOf(wanted) }) })),

    back: () =>
      step(async ({ behind, ahead }, item) => ({
        view: await api.review.view.mutate({ queue, show: behind.at(-1) }),
        behind: behind.slice(0, -1),
        ahead: item ? [...ahead, item] : ahead,
      })),

    undo: () =>
      step(async () => {
        const { undone, trail, ...view } = await api.review.undo.mutate({ queue })
        if (undone > 1)
          notify(localize({ en: `Undid ${undone} answers.`, ja: `${undone} 件の回答を取り消しました。` }))
        return { view, behind: trail.filter((ref) => !isSame(ref, view.item)), ahead: [] }
      }),

    revisitSkipped: () =>
      step(async (from) => ({ ...from, view: await api.review.revisitSkipped.mutate({ queue }), ahead: [] })),
  }
}

export type ReviewSession = ReturnType<typeof useReview>
