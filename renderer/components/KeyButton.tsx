import { Button, type ButtonProps, Kbd } from '@mantine/core'
import { type KeyAction, keyOf, useKeys } from '../app/keys'
import { useLocalize } from '../app/language'
import { preferences } from '../app/preferences'

const KEY_NAMES: Record<string, string> = { arrowleft: '←', arrowright: '→', arrowup: '↑', arrowdown: '↓' }

export const keyName = (key: string) => KEY_NAMES[key] ?? key.charAt(0).toUpperCase() + key.slice(1)

interface Props extends ButtonProps {
  action: KeyAction
  onPress: () => void
  /** Marks it as the answer that stands. */
  chosen?: boolean
}

/** A button that shows its key and answers to it. Its label is the action's, unless it has children. */
export function KeyButton({ action, onPress, chosen, children, ...props }: Props) {
  const localize = useLocalize()
  const key = keyName(keyOf(action, preferences.use().keys))
  useKeys(props.disabled || !key ? [] : [[action, onPress]])
  return (
    <Button
      variant="default"
      className="key-button"
      leftSection={key && <Kbd aria-hidden>{key}</Kbd>}
      aria-keyshortcuts={key || undefined}
      aria-pressed={chosen}
      style={chosen ? { boxShadow: '0 0 0 2px var(--mantine-color-bright)' } : undefined}
      onClick={onPress}
      // Enter held down on a button would press it again and again.
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...props}
    >
      {children ?? localize(action.label)}
    </Button>
  )
}
