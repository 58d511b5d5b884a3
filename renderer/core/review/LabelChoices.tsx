import { Button } from '@mantine/core'
import { useId, useState } from 'react'
import type { Choice } from '../../../main/hosts/api/types'
import { withNote } from '../../app/format'
import type { KeyAction } from '../../app/keys'
import { defineMessages, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { TextPrompt } from '../../components/TextPrompt'
import { ChoiceButton } from './QuestionInput'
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
  /** With their own keys and descriptions. They are among `labels`. */
  declared: readonly Choice[] | undefined
  /** Those of the card's other answers, which no label can have here. */
  reservedKeys: readonly (string | undefined)[]
  chosen: string | null | undefined
  suggested: string | null | undefined
  onPick: (label: string) => void
}

/** More than this would crowd the card, so the rest are typed. Someone who declares labels means them to be seen. */
const MOST_BUTTONS = { found: 12, declared: 40 }

interface Offer {
  label: string
  description?: string
  action?: KeyAction
}

function offersOf({ labels, sharedLabels, declared, reservedKeys }: Props): Offer[] {
  if (!declared)
    return withDigits([...new Set([...sharedLabels, ...labels])])
      .filter(({ label }) => labels.includes(label))
      .map(({ label, digit }) => ({ label, action: LABEL_KEYS[`label${digit}`] }))
  return labels.map((label) => {
    const { key, title, description } = declared.find(({ verdict }) => verdict === label) ?? {}
    if (!key || !title || reservedKeys.includes(key)) return { label, description }
    const action = LABEL_KEYS[`label${key}`] ?? {
      id: `declared.${key}`,
      scope: 'declared',
      key,
      label: title,
    }
    return { label, description, action }
  })
}

/** A button for each label, with a key while the keys last. Unless they are declared, a box takes any other. */
export function LabelChoices(props: Props) {
  const { labels, declared, chosen, suggested, onPick } = props
  const t = useMessages(messages)
  const list = useId()
  const [isTyping, setTyping] = useState(false)
  const shown = offersOf(props).slice(0, MOST_BUTTONS[declared ? 'declared' : 'found'])
  const isTypingKeyFree = !declared?.some(({ key }) => key === LABEL_KEYS.otherLabel.key)
  return (
    <>
      {shown.map(({ label, description, action }) => {
        const look = { maw: 300, variant: label === suggested ? 'light' : 'default' }
        const choice = { verdict: label, title: { en: label, ja: label }, description }
        return action ? (
          <ChoiceButton
            key={label}
            choice={choice}
            action={action}
            chosen={label === chosen}
            onPress={() => onPick(label)}
            {...look}
          >
            {label}
          </ChoiceButton>
        ) : (
          <Button
            key={label}
            title={description}
            aria-pressed={label === chosen}
            onClick={() => onPick(label)}
            {...look}
          >
            {description ? withNote(label, description) : label}
          </Button>
        )
      })}
      {(!declared || shown.length < labels.length) && (
        <KeyButton
          action={isTypingKeyFree ? LABEL_KEYS.otherLabel : { ...LABEL_KEYS.otherLabel, key: '/' }}
          onPress={() => setTyping(true)}
        />
      )}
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
