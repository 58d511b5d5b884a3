import { defineMessages, useMessages } from '../../../app/language'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { ExportInstances } from '../ExportInstances'
import { TrainingPage } from '../TrainingPage'
import { Curve } from './Curve'
import { History } from './History'
import { Results } from './Results'

const messages = defineMessages({
  en: {
    title: 'Did it help?',
    description:
      'Whether cleaning, weighting and labelling helped, scored on labels that the models never saw.',
    tabs: {
      results: 'Results',
      curve: 'Learning curve',
      history: 'Run history',
    },
  },
  ja: {
    title: '効果の測定',
    description: '点検・重み付け・ラベル付けの効果を、モデルが見ていないラベルで測ります。',
    tabs: { results: '結果', curve: '学習曲線', history: '実行履歴' },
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
          panels={{
            results: <Results overview={overview} />,
            curve: <Curve overview={overview} />,
            history: <History />,
          }}
        />
      )}
    </TrainingPage>
  )
}
