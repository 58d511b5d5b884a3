import { Tabs } from '@mantine/core'
import { defineMessages, useMessages } from '../app/language'
import { useParameter } from '../app/location'
import { Page } from '../components/Page'
import { Forms } from './Forms'
import { InducedRules } from './InducedRules'
import { Nouns } from './Nouns'
import { Patterns } from './Patterns'

const PANELS = { patterns: Patterns, induced: InducedRules, nouns: Nouns, forms: Forms }

const messages = defineMessages({
  en: {
    title: 'Rules',
    description:
      'What the engine knows. The shipped lexicon is model-labelled; your edits and judgments override it in this project.',
    tabs: { patterns: 'Patterns', induced: 'Induced rules', nouns: 'Nouns', forms: 'Forms' },
  },
  ja: {
    title: '規則',
    description:
      'エンジンが持つ知識です。同梱の辞書のラベルはモデルが付けたもので、このプロジェクトでは編集と判定が優先されます。',
    tabs: { patterns: 'パターン', induced: '判定から得た規則', nouns: '名詞', forms: '形式' },
  },
})

export default function RulesScreen() {
  const t = useMessages(messages)
  const [tab, setTab] = useParameter('tab', 'patterns')
  return (
    <Page title={t.title} description={t.description}>
      <Tabs value={tab} onChange={setTab}>
        <Tabs.List mb="md">
          {Object.entries(t.tabs).map(([id, title]) => (
            <Tabs.Tab key={id} value={id}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(PANELS).map(([id, Content]) => (
          <Tabs.Panel key={id} value={id}>
            <Content />
          </Tabs.Panel>
        ))}
      </Tabs>
    </Page>
  )
}
