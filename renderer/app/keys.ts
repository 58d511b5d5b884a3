import { useWindowEvent } from '@mantine/hooks'
import { createContext, use } from 'react'
import type { Localized } from '../../main/hosts/api/types'
import { preferences } from './preferences'

/** Something done with one key, which the user can move. */
export interface KeyAction {
  id: string
  /** Actions of one scope, with those of the scope "review", are in use together and need distinct keys. */
  scope: string
  key: string
  label: Localized
}

/** The feature lists the result in its `keys`. Keys are lower-case letters, digits, or names such as `arrowleft`. */
export function defineKeys<Name extends string>(
  scope: string,
  actions: Record<Name, { key: string } & Localized>,
): Record<Name, KeyAction> {
  const defined = Object.entries<{ key: string } & Localized>(actions).map(([name, { key, ...label }]) => [
    name,
    { id: `${scope}.${name}`, scope, key, label },
  ])
  return Object.fromEntries(defined) as Record<Name, KeyAction>
}

export const keyOf = (action: KeyAction, moved = preferences.get().keys) => moved[action.id] ?? action.key

/** The key pressed. With a Japanese IME on, `key` is "Process" or a kana, so the key's place stands in. */
export function pressedKey({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const isPlain = /^[!-~]$/.test(key)
  return (isPlain ? key : code.replace(/^(Key|Digit|Numpad)/, '')).toLowerCase()
}

const TAKES_TEXT =
  'input:not([type=radio], [type=checkbox], [readonly]), [aria-expanded=true], textarea, select, [role=menu] *'

/** How many dialogs a component is inside. Its keys are off while any other is open. */
export const DialogDepth = createContext(0)

let tabbedTo: Element | null = null
addEventListener('keyup', ({ key }) => {
  if (key === 'Tab') tabbedTo = document.activeElement
})

function isShortcut(event: KeyboardEvent, depth: number): boolean {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return false
  const isTyping = event.target instanceof Element && event.target.matches(TAKES_TEXT)
  // Enter presses the control that the keyboard has reached. One that was clicked, or a tick box, leaves it free.
  const isPressing =
    event.key === 'Enter' && event.target === tabbedTo && tabbedTo?.matches('a, button:not([role=checkbox])')
  return !isTyping && !isPressing && document.querySelectorAll('[role=dialog]').length === depth
}

type KeyBinding = readonly [KeyAction, (event: KeyboardEvent) => void]

/** Runs each action on its key, unless the key is held down, the user is typing, or a dialog lies over it. */
export function useKeys(bindings: readonly KeyBinding[]): void {
  const depth = use(DialogDepth)
  useWindowEvent('keydown', (event) => {
    const binding = bindings.find(([action]) => keyOf(action) === pressedKey(event))
    if (!binding || !isShortcut(event, depth)) return
    event.preventDefault()
    binding[1](event)
  })
}
