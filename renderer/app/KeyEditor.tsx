import { Box, Button, Divider, Group, Input, SimpleGrid, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type KeyboardEvent, useState } from 'react'
import { keyName } from '../components/KeyButton'
import { answerKeysOf, REVIEW_KEYS } from '../core/review/keys'
import { FEATURES } from '../features'
import { trpc } from './api'
import { type KeyAction, keyOf, pressedKey } from './keys'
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
    title: 'キー操作',
    help: '操作を選んでから、新しいキーを押してください。',

    reset: '初期設定に戻す',
    taken: (key, action) => `${key} は「${action}」で使われています。先にそちらを変更してください。`,
  },
})

/** These keep their usual meaning, so that the dialog can still be worked by keyboard. */
const RESERVED = /^(tab|escape|enter|space|shift|control|alt|meta|capslock|$)/

const areUsedTogether = (a: KeyAction, b: KeyAction) =>
  a.scope === b.scope || [a.scope, b.scope].includes('review')

const SCOPE_TITLES = new Map(FEATURES.flatMap(({ keyScopes = {} }) => Object.entries(keyScopes)))

/** Every action, and the scopes that they are in. Of choices that share a key, the first names it. */
function useKeyActions() {
  const { data: kinds = [] } = useQuery(trpc.review.kinds.queryOptions())
  const all = [
    ...Object.values(REVIEW_KEYS),
    ...kinds.flatMap(({ name, question }) => answerKeysOf(name, question).map(({ action }) => action)),
    ...FEATURES.flatMap(({ keys = [] }) => keys.flatMap((group) => Object.values(group))),
  ]
  const titleOf = (scope: string) =>
    SCOPE_TITLES.get(scope) ?? kinds.find(({ name }) => name === scope)?.title
  return {
    actions: all.filter((action) => action === all.find(({ id }) => id === action.id)),
    scopes: [...new Set(all.map(({ scope }) => scope))].map((scope) => ({
      scope,
      title: titleOf(scope) ?? { en: scope, ja: scope },
    })),
  }
}

export function KeyEditor() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { keys } = preferences.use()
  const { actions, scopes } = useKeyActions()
  const [clash, setClash] = useState<{ scope: string; message: string }>()

  function move(action: KeyAction, event: KeyboardEvent) {
    const key = pressedKey(event)
    if (RESERVED.test(key) || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const holder = actions.find(
      (other) => other !== action && areUsedTogether(other, action) && keyOf(other) === key,
    )
    setClash(holder && { scope: action.scope, message: t.taken(keyName(key), localize(holder.label)) })
    if (!holder) changePreferences({ keys: { ...keys, [action.id]: key } })
  }

  return (
    <Input.Wrapper label={t.title} labelElement="div" description={t.help}>
      {scopes.map(({ scope, title }) => (
        <Box key={scope} role="group" aria-label={localize(title)} my="xs">
          <Divider label={localize(title)} labelPosition="left" mb={4} />
          <SimpleGrid cols={3} spacing="lg" verticalSpacing={4}>
            {actions
              .filter((action) => action.scope === scope)
              .map((action) => (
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
