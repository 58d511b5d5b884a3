import { TextInput, type TextInputProps } from '@mantine/core'

interface Props extends TextInputProps {
  onEnter: (text: string) => void
  onEscape: () => void
}

/** A box that appears on a key, takes the focus, and gives it back on Enter or Escape. */
export function TextPrompt({ onEnter, onEscape, ...props }: Props) {
  return (
    <TextInput
      ref={focus}
      // Escape closes the box, and not a dialog that it is in.
      data-mantine-stop-propagation
      onKeyDown={(event) => {
        if (event.key === 'Enter') onEnter(event.currentTarget.value.trim())
        if (event.key === 'Escape') onEscape()
      }}
      {...props}
    />
  )
}

const focus = (input: HTMLInputElement | null) => input?.focus()
