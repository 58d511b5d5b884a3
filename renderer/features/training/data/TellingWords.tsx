import { Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { terms } from '../terms'

const messages = defineMessages({
  en: {
    title: 'Words that tell the domains apart',
    counted: (source: string, target: string) => `In ${source} source texts and ${target} target texts.`,
    share: 'Texts that have the word (%)',
    none: 'No word differs by more than chance.',
  },
  ja: {
    title: 'ドメインの違いを表す語',
    counted: (source, target) => `ソース ${source} 件とターゲット ${target} 件のテキストで数えました。`,
    share: 'その語を含むテキストの割合（%）',
    none: '偶然を超える差のある語はありません。',
  },
})

const ROW_HEIGHT = 17

function Dots({ words, sourceTexts, targetTexts }: NonNullable<Outputs['training']['data']['telling']>) {
  const t = useMessages(messages)
  const { roles } = useMessages(terms)
  const rows = words
    .toSorted((a, b) => b.z - a.z)
    .map(({ word, source, target }) => ({
      word,
      source: (100 * source) / sourceTexts,
      target: (100 * target) / targetTexts,
    }))
  const dots = (['source', 'target'] as const).map((side) =>
    Plot.dot(rows, { x: side, y: 'word', r: 4, fill: () => roles[side] }),
  )
  return (
    <Chart
      title={t.title}
      series={[roles.source, roles.target]}
      options={{
        height: 50 + ROW_HEIGHT * rows.length,
        marginLeft: 90,
        marginBottom: 36,
        x: { label: t.share, labelArrow: 'none', zero: true, grid: true, inset: 6 },
        y: { label: null, domain: rows.map(({ word }) => word), tickSize: 0 },
        marks: [Plot.ruleY(rows, { y: 'word', x1: 'source', x2: 'target', strokeOpacity: 0.4 }), ...dots],
      }}
    />
  )
}

export function TellingWords() {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.data.telling.queryOptions())
  const { data } = query
  return (
    <Panel
      title={t.title}
      description={data && t.counted(formatCount(data.sourceTexts), formatCount(data.targetTexts))}
    >
      <Loaded query={query}>
        {(telling) => (telling?.words.length ? <Dots {...telling} /> : <Text size="sm">{t.none}</Text>)}
      </Loaded>
    </Panel>
  )
}
