import { defineMessages, useMessages } from '../../../app/language'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { ExportInstances } from '../ExportInstances'
import { TrainingPage } from '../TrainingPage'
import { Comparison } from './Comparison'
import { History } from './History'
import { Results } from './Results'

const messages = defineMessages({
  en: {
    title: 'Evaluate models',
    description: 'Whether weighting, cleaning and labelling helped, on test instances that chose nothing.',
    tabs: { results: 'Results', history: 'Run history', methods: 'The paper’s methods' },
  },
  ja: {
    title: 'モデルの評価',
    description: '重み付け・点検・ラベル付けの効果を、選別に使っていないテスト事例で測ります。',
    tabs: { results: '結果', history: '実行履歴', methods: '論文の手法の比較' },
  },
})

export default function RunsScreen() {
  const t = useMessages(messages)
  return (
    <TrainingPage
      title={t.title}
      description={t.description}
      actions={(overview) => <ExportInstances overview={overview} />}
    >
      {(overview) => (
        <RoutedTabs
          titles={t.tabs}
          panels={{ results: <Results overview={overview} />, history: <History />, methods: <Comparison /> }}
        />
      )}
    </TrainingPage>
  )
}
