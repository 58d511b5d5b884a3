import { useSyncExternalStore } from 'react'

/** A value that lives outside React, and that components can follow with `use`. */
export function createStore<Value>(initial: Value) {
  let value = initial
  const listeners = new Set<() => void>()
  const get = () => value
  const subscribe = (listener: () => void) => {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }
  const useStore = () => useSyncExternalStore(subscribe, get)
  return {
    get,
    subscribe,
    set(next: Value): void {
      if (next === value) return
      value = next
      for (const listener of listeners) listener()
    },
    use: useStore,
  }
}
