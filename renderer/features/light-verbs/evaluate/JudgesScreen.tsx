import { defineMessages, useMessages } from '../../../app/language'
import { Page } from '../../../components/Page'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { LearningCurve } from './LearningCurve'
import { ModelComparison } from './ModelComparison'

const messages = defineMessages({
  en: {
    title: 'Compare judges',
    description:
      'The models of the paper on the synonymy of light-verb constructions, beside Mekiki’s own, scored on your labels.',
    tabs: { models: 'Models', curve: 'Learning curve' },
  },
  ja: {
    title: '判定モデルの比較',
    description: '機能動詞構文の同義性判定の論文のモデルと Mekiki のモデルを、手元のラベルで比べます。',
    tabs: { models: 'モデル', curve: '学習曲線' },
  },
})

export default function JudgesScreen() {
  const t = useMessages(messages)
  return (
    <Page title={t.title} description={t.description}>
      <RoutedTabs titles={t.tabs} panels={{ models: <ModelComparison />, curve: <LearningCurve /> }} />
    </Page>
  )
}
