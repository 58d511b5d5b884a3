import { Button } from '@mantine/core'
import { useId, useState } from 'react'
import { defineMessages, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { TextPrompt } from '../../components/TextPrompt'
import { LABEL_KEYS } from './keys'
import { withDigits } from './label-digits'

const messages = defineMessages({
  en: { label: 'Label', help: 'Any label, new ones too. Enter saves it, Esc drops it.' },
  ja: { label: 'ラベル', help: '新しいラベルも入力できます。Enter で保存、Esc で破棄します。' },
})

interface Props {
  labels: readonly string[]
  /** These keep their keys even on an item that is not offered them all. */
  sharedLabels: readonly string[]
  chosen: string | null | undefined
  suggested: string | null | undefined
  onPick: (label: string) => void
}

/** More than this would crowd the card, so the rest are typed. */
const MOST_BUTTONS = 12

/** A button for each label, with a key while the digits last, and a box for any other. */
export function LabelChoices({ labels, sharedLabels, chosen, suggested, onPick }: Props) {
  const t = useMessages(messages)
  const list = useId()
  const [isTyping, setTyping] = useState(false)
  return (
    <>
      {withDigits([...new Set([...sharedLabels, ...labels])])
        .filter(({ label }) => labels.includes(label))
        .slice(0, MOST_BUTTONS)
        .map(({ label, digit }) => {
          const look = { maw: 300, variant: label === suggested ? 'light' : 'default', children: label }
          return digit ? (
            <KeyButton
              key={label}
              action={LABEL_KEYS[`label${digit}`]!}
              chosen={label === chosen}
              onPress={() => onPick(label)}
              {...look}
            />
          ) : (
            <Button key={label} aria-pressed={label === chosen} onClick={() => onPick(label)} {...look} />
          )
        })}
      <KeyButton action={LABEL_KEYS.otherLabel} onPress={() => setTyping(true)} />
      {isTyping && (
        <TextPrompt
          w="100%"
          label={t.label}
          description={t.help}
          list={list}
          maxLength={1000}
          onEnter={(typed) => typed && onPick(typed.normalize())}
          onEscape={() => setTyping(false)}
        />
      )}
      <datalist id={list}>
        {labels.map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
    </>
  )
}
