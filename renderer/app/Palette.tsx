import { Spotlight } from '@mantine/spotlight'
import { IconSearch } from '@tabler/icons-react'
import { commands, commandTitles } from './commands'
import type { Screen } from './feature'
import { defineMessages, useLocalize, useMessages } from './language'
import { goTo } from './location'
import { changePreferences } from './preferences'
import { sectionTitle } from './workflows'

const messages = defineMessages({
  en: { nothing: 'No such command' },
  ja: { nothing: '該当するコマンドはありません' },
})

const OTHER_ACTIONS = [
  { title: { en: 'Light theme', ja: 'ライトテーマ' }, run: () => changePreferences({ theme: 'light' }) },
  { title: { en: 'Dark theme', ja: 'ダークテーマ' }, run: () => changePreferences({ theme: 'dark' }) },
  { title: { en: '日本語 (Japanese)', ja: '日本語' }, run: () => changePreferences({ language: 'ja' }) },
  { title: { en: 'English', ja: 'English（英語）' }, run: () => changePreferences({ language: 'en' }) },
]

export function Palette({ screens }: { screens: Screen[] }) {
  const t = useMessages(messages)
  const { palette } = useMessages(commandTitles)
  const localize = useLocalize()
  const entries = [
    ...screens.map(({ id, title, section }) => ({
      title: {
        en: `${sectionTitle(section).en}: ${title.en}`,
        ja: `${sectionTitle(section).ja}: ${title.ja}`,
      },
      run: () => goTo(id),
    })),
    ...(['new', 'open', 'save-copy', 'close', 'new-window', 'preferences'] as const).map((command) => ({
      title: { en: commandTitles.en[command], ja: commandTitles.ja[command] },
      run: commands[command],
    })),
    ...OTHER_ACTIONS,
  ]
  return (
    <Spotlight
      actions={entries.map(({ title, run }) => ({
        id: title.en,
        label: localize(title),
        keywords: [title.en, title.ja],
        onClick: run,
      }))}
      searchProps={{ placeholder: palette, 'aria-label': palette, leftSection: <IconSearch size={18} /> }}
      nothingFound={t.nothing}
      tagsToIgnore={[]}
      transitionProps={{ duration: 0 }}
      scrollable
      maxHeight={420}
    />
  )
}
