import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { SaveTable } from '../../../components/SaveTable'
import { StudyPanel } from './StudyPanel'

const messages = defineMessages({
  en: {
    title: 'Learning curve',
    description:
      'How each model improves as it learns your other answers, in the order they were given. F is precision and recall in one figure; 1 is perfect.',
    model: 'Model',
    judgments: 'Answers learned',
  },
  ja: {
    title: '学習曲線',
    description:
      '回答を入力順に学習していったときの、各モデルの伸び方です。F 値は適合率と再現率をまとめた値で、1 が最高です。',
    model: 'モデル',
    judgments: '学習した回答の数',
  },
})

export function LearningCurve() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const curve = useQuery(trpc.lightVerbs.studies.curve.queryOptions())
  return (
    <StudyPanel
      title={t.title}
      description={t.description}
      query={curve}
      start={api.lightVerbs.studies.runCurve.mutate}
    >
      {({ points }) => {
        const data = points.map(({ title, judgments, f }) => ({ model: localize(title), judgments, F: f }))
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
            <Chart title={t.title} options={options} series={[...new Set(data.map(({ model }) => model))]} />
            <SaveTable title={t.title} table={table} />
          </>
        )
      }}
    </StudyPanel>
  )
}
