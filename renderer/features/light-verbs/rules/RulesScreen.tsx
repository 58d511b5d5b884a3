import { defineMessages, useMessages } from '../../../app/language'
import { Page } from '../../../components/Page'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { Forms } from './Forms'
import { Nouns } from './Nouns'
import { Patterns } from './Patterns'

const messages = defineMessages({
  en: {
    title: 'Rules',
    description:
      'What the engine knows. The shipped lexicon is model-labelled; your edits and judgments override it in this project.',
    tabs: { patterns: 'Patterns', nouns: 'Nouns', forms: 'Forms' },
  },
  ja: {
    title: '規則',
    description:
      'エンジンが持つ知識です。同梱の辞書のラベルはモデルが付けたもので、このプロジェクトでは編集と判定が優先されます。',
    tabs: { patterns: 'パターン', nouns: '名詞', forms: '形式' },
  },
})

export default function RulesScreen() {
  const t = useMessages(messages)
  return (
    <Page title={t.title} description={t.description}>
      <RoutedTabs titles={t.tabs} panels={{ patterns: <Patterns />, nouns: <Nouns />, forms: <Forms /> }} />
    </Page>
  )
}
