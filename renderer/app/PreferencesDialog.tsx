import { Input, Modal, SegmentedControl, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Preferences } from '../../main/hosts/api/types'
import { KeyEditor } from './KeyEditor'
import { arePreferencesOpen, commandTitles } from './commands'
import { defineMessages, useMessages } from './language'
import { changePreferences, preferences } from './preferences'
import { optionsOf } from './records'

const messages = defineMessages({
  en: {
    name: 'Your name',
    nameHelp: 'Your answers are saved under this name. Earlier answers keep theirs.',
    language: 'Language',
    theme: 'Theme',
    auto: 'System',
    light: 'Light',
    dark: 'Dark',
  },
  ja: {
    name: '名前',
    nameHelp: '回答はこの名前で保存されます。これまでの回答の名前は変わりません。',
    language: '言語',
    theme: 'テーマ',
    auto: 'システム',
    light: 'ライト',
    dark: 'ダーク',
  },
})

function Choice<Name extends 'language' | 'theme'>(props: {
  name: Name
  labels: Record<Preferences[Name], string>
}) {
  const label = useMessages(messages)[props.name]
  return (
    <Input.Wrapper label={label} labelElement="div">
      <SegmentedControl
        fullWidth
        aria-label={label}
        value={preferences.use()[props.name]}
        onChange={(value) => changePreferences({ [props.name]: value })}
        data={optionsOf<string>(props.labels)}
      />
    </Input.Wrapper>
  )
}

export function PreferencesDialog() {
  const t = useMessages(messages)
  const title = useMessages(commandTitles).preferences
  const { annotator } = preferences.use()
  const [typed, setTyped] = useState<string>()
  // Saved only once it is finished, or erasing a name would leave its first letter.
  function saveName() {
    if (typed?.trim()) changePreferences({ annotator: typed })
    setTyped(undefined)
  }
  return (
    <Modal
      opened={arePreferencesOpen.use()}
      onClose={() => {
        saveName()
        arePreferencesOpen.set(false)
      }}
      title={title}
      size="xl"
    >
      <Stack>
        <TextInput
          label={t.name}
          description={t.nameHelp}
          value={typed ?? annotator}
          maxLength={100}
          data-autofocus
          onFocus={(event) => event.target.select()}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={saveName}
          onKeyDown={(event) => event.key === 'Enter' && saveName()}
        />
        <SimpleGrid cols={2}>
          <Choice name="language" labels={{ auto: t.auto, ja: '日本語', en: 'English' }} />
          <Choice name="theme" labels={{ auto: t.auto, light: t.light, dark: t.dark }} />
        </SimpleGrid>
        <KeyEditor />
      </Stack>
    </Modal>
  )
}
