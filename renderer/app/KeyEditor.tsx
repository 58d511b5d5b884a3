import { Box, Button, Divider, Group, Input, SimpleGrid, Text } from '@mantine/core'
import { type KeyboardEvent, useState } from 'react'
import { keyName } from '../components/KeyButton'
import { KEY_ACTIONS, type KeyAction, keyOf, pressedKey } from './keys'
import { defineMessages, useLocalize, useMessages } from './language'
import { changePreferences, preferences } from './preferences'
import { entriesOf } from './records'

// Screens load on demand, but every key must be listed and checked for clashes.
import.meta.glob(['../**/keys.ts', '!../app/*'], { eager: true })

const messages = defineMessages({
  en: {
    title: 'Keys',
    help: 'Choose an action, then press its new key.',
    scopes: {
      review: 'Every item',
      paraphrase: 'Paraphrases',
      instance: 'Training data',
      row: 'Rows of a table',
      try: 'Try',
    },
    reset: 'Reset keys',
    taken: (key: string, action: string) => `${key} is the key for “${action}”. Move that first.`,
  },
  ja: {
    title: 'キー操作',
    help: '操作を選んでから、新しいキーを押してください。',
    scopes: {
      review: 'すべての項目',
      paraphrase: '言い換え',
      instance: '訓練データ',
      row: '表の行',
      try: '試す',
    },
    reset: '初期設定に戻す',
    taken: (key, action) => `${key} は「${action}」で使われています。先にそちらを変更してください。`,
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
  const [clash, setClash] = useState<{ scope: string; message: string }>()

  function move(action: KeyAction, event: KeyboardEvent) {
    const key = pressedKey(event)
    if (RESERVED.test(key) || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const holder = KEY_ACTIONS.find(
      (other) => other !== action && areUsedTogether(other, action) && keyOf(other) === key,
    )
    setClash(holder && { scope: action.scope, message: t.taken(keyName(key), localize(holder.label)) })
    if (!holder) changePreferences({ keys: { ...keys, [action.id]: key } })
  }

  return (
    <Input.Wrapper label={t.title} labelElement="div" description={t.help}>
      {entriesOf(t.scopes).map(([scope, title]) => (
        <Box key={scope} role="group" aria-label={title} my="xs">
          <Divider label={title} labelPosition="left" mb={4} />
          <SimpleGrid cols={3} spacing="lg" verticalSpacing={4}>
            {KEY_ACTIONS.filter((action) => action.scope === scope).map((action) => (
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
          {clash?.scope === scope && (
            <Input.Error role="alert" mt={4}>
              {clash.message}
            </Input.Error>
          )}
        </Box>
      ))}
      <Button size="xs" variant="default" mb={4} onClick={() => changePreferences({ keys: {} })}>
        {t.reset}
      </Button>
    </Input.Wrapper>
  )
}
