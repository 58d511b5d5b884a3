import { useLocalStorage } from '@mantine/hooks'
import { opening } from './location'

/**
 * Like `useState`, for typing that is not yet saved: it outlasts the screen and a reload, apart for each project. The
 * value is `saved` until it is set, and again once it is discarded. It has to survive JSON.
 */
export function useDraft<Value>(name: string, saved: Value) {
  const key = `draft:${name}:${opening.use().path}`
  const [draft, store, discard] = useLocalStorage<{ key: string; value: Value }>({
    key,
    getInitialValueInEffect: false,
  })
  // For one render after the name changes, the hook still gives the draft of the name before.
  const value = draft?.key === key ? draft.value : saved
  return [value, (next: Value) => store({ key, value: next }), discard] as const
}
