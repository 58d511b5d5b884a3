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
      'What the engine knows. A pattern (を与える) and an action noun (感動) may mean the noun’s verb in some form (感動させる). The shipped entries are model-labelled; your edits and answers override them in this project.',
    tabs: { patterns: 'Patterns', nouns: 'Nouns', forms: 'Forms' },
  },
  ja: {
    title: '規則',
    description:
      'エンジンが持つ知識です。パターン（を与える）と名詞（感動）の組が、動詞のどの形式（感動させる）と同義かを定めます。同梱のラベルはモデルが付けたもので、このプロジェクトでは編集と回答が優先されます。',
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
