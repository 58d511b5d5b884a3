import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { SaveTable } from '../../../components/SaveTable'
import { StudyPanel } from './StudyPanel'

const messages = defineMessages({
  en: {
    title: 'Learning curve',
    description: 'F on the gold as your other judgments are learned, in the order they were given.',
    model: 'Model',
    judgments: 'Judgments learned',
    models: {
      default: 'Mekiki',
      'no-lexicon': 'Mekiki without the shipped labels',
      rules: 'The paper’s rules',
    },
  },
  ja: {
    title: '学習曲線',
    description: '判定を入力順に学習していったときの、正解データに対する F 値です。',
    model: 'モデル',
    judgments: '学習した判定の数',
    models: { default: 'Mekiki', 'no-lexicon': 'Mekiki（同梱ラベルなし）', rules: '論文の規則' },
  },
})

export function LearningCurve() {
  const t = useMessages(messages)
  const curve = useQuery(trpc.lightVerbs.studies.curve.queryOptions())
  return (
    <StudyPanel
      title={t.title}
      description={t.description}
      query={curve}
      start={api.lightVerbs.studies.runCurve.mutate}
    >
      {({ points }) => {
        const data = points.map(({ model, judgments, f }) => ({ model: t.models[model], judgments, F: f }))
        const most = Math.max(1, ...points.map(({ judgments }) => judgments))
        const channels = { x: 'judgments', y: 'F' }
        const options: Plot.PlotOptions = {
          height: 320,
          marginBottom: 40,
          marginTop: 28,
          x: { label: t.judgments, domain: [0, most], ticks: Math.min(10, most) },
          y: { label: 'F', domain: [0, 1], grid: true },
          marks: [
            Plot.line(data, { ...channels, stroke: 'model', strokeWidth: 2 }),
            Plot.dot(data, { ...channels, fill: 'model', tip: { format: { fill: false } } }),
          ],
        }
        const table = () => ({
          columns: [t.model, t.judgments, 'F'],
          rows: data.map(({ model, judgments, F }) => [model, judgments, F]),
        })
        return (
          <>
            <Chart title={t.title} options={options} series={Object.values(t.models)} />
            <SaveTable title={t.title} table={table} />
          </>
        )
      }}
    </StudyPanel>
  )
}
