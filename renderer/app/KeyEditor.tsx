import { Button, Group, Input, SimpleGrid, Text } from '@mantine/core'
import { type KeyboardEvent, useState } from 'react'
import { keyName } from '../components/KeyButton'
import { KEY_ACTIONS, type KeyAction, keyOf, pressedKey } from './keys'
import { defineMessages, useLocalize, useMessages } from './language'
import { changePreferences, preferences } from './preferences'

const messages = defineMessages({
  en: {
    title: 'Keys',
    help: 'Choose an action, then press its new key.',
    reset: 'Reset keys',
    taken: (key: string, action: string) => `${key} is the key for “${action}”. Move that first.`,
  },
  ja: {
    title: 'キー割り当て',
    help: '操作を選んでから、新しいキーを押してください。',
    reset: '初期設定に戻す',
    taken: (key, action) => `${key} は「${action}」に割り当てられています。先にそちらを変更してください。`,
  },
})

/** These keep their usual meaning, so that the dialog can still be worked by keyboard. */
const RESERVED = /^(tab|escape|enter|space|shift|control|alt|meta|capslock|$)/

const areUsedTogether = (a: KeyAction, b: KeyAction) =>
  a.scope === b.scope || [a.scope, b.scope].includes('review')

export function KeyEditor() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { keys } = preferences.use()
  const [clash, setClash] = useState<string>()

  function move(action: KeyAction, event: KeyboardEvent) {
    const key = pressedKey(event)
    if (RESERVED.test(key) || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const holder = KEY_ACTIONS.find(
      (other) => other !== action && areUsedTogether(other, action) && keyOf(other) === key,
    )
    setClash(holder && t.taken(keyName(key), localize(holder.label)))
    if (!holder) changePreferences({ keys: { ...keys, [action.id]: key } })
  }

  return (
    <Input.Wrapper label={t.title} labelElement="div" description={t.help} error={clash}>
      <SimpleGrid cols={3} spacing="lg" verticalSpacing={4} my="xs">
        {KEY_ACTIONS.map((action) => (
          <Group key={action.id} component="label" justify="space-between" wrap="nowrap" gap="xs">
            <Text size="sm" span truncate>
              {localize(action.label)}
            </Text>
            <Input
              size="xs"
              w={56}
              flex="none"
              readOnly
              styles={{ input: { textAlign: 'center' } }}
              value={keyName(keyOf(action, keys))}
              onKeyDown={(event) => move(action, event)}
            />
          </Group>
        ))}
      </SimpleGrid>
      <Button size="xs" variant="default" mb={4} onClick={() => changePreferences({ keys: {} })}>
        {t.reset}
      </Button>
    </Input.Wrapper>
  )
}
