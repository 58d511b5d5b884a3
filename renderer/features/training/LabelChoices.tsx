import { useId, useState } from 'react'
import { defineMessages, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { TextPrompt } from '../../components/TextPrompt'
import { INSTANCE_KEYS, LABEL_KEYS } from './keys'

const messages = defineMessages({
  en: { label: 'Label', help: 'Any label, new ones too. Enter saves it, Esc drops it.' },
  ja: { label: 'ラベル', help: '新しいラベルも入力できます。Enter で保存、Esc で破棄します。' },
})

interface Props {
  labels: readonly string[]
  chosen: string | null | undefined
  suggested: string | null | undefined
  onPick: (label: string) => void
}

/** A key for each of the first nine labels, and a box for any other. */
export function LabelChoices({ labels, chosen, suggested, onPick }: Props) {
  const t = useMessages(messages)
  const list = useId()
  const [isTyping, setTyping] = useState(false)
  return (
    <>
      {labels.slice(0, LABEL_KEYS.length).map((label, at) => (
        <KeyButton
          key={label}
          action={LABEL_KEYS[at]!}
          maw={300}
          variant={label === suggested ? 'light' : 'default'}
          chosen={label === chosen}
          onPress={() => onPick(label)}
        >
          {label}
        </KeyButton>
      ))}
      <KeyButton action={INSTANCE_KEYS.otherLabel} onPress={() => setTyping(true)} />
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
