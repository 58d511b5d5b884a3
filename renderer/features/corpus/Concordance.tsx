import { SegmentedControl, Text } from '@mantine/core'
import type { Example } from '../../../main/hosts/api/types'
import { fileName } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { createStore } from '../../app/store'
import type { Column } from '../../components/DataTable'
import { Marked } from '../../components/Marked'
import './concordance.css'

const messages = defineMessages({
  en: {
    sentence: 'Sentence',
    place: 'File and line',
    view: 'How sentences are shown',
    aligned: 'Aligned',
    whole: 'Whole',
  },
  ja: { sentence: '文', place: '出典', view: '文の表示方法', aligned: 'KWIC', whole: '全文' },
})

const view = createStore<'aligned' | 'whole'>('aligned')

export function ViewSwitch() {
  const t = useMessages(messages)
  return (
    <SegmentedControl
      size="xs"
      aria-label={t.view}
      value={view.use()}
      onChange={(value) => view.set(value)}
      data={(['aligned', 'whole'] as const).map((value) => ({ value, label: t[value] }))}
    />
  )
}

/** One line, with the phrase at the same place in every row. */
function Aligned({ text, start, end }: Example) {
  const characters = Array.from(text)
  return (
    <div className="concordance-line" lang="ja" title={text}>
      <span>{characters.slice(0, start).join('')}</span>
      <Marked text={characters.slice(start).join('')} spans={[{ start: 0, end: end - start }]} />
    </div>
  )
}

function Place({ source, line }: Example) {
  return (
    <Text className="concordance-place" size="xs" c="dimmed" title={`${source}:${line}`}>
      <span>{fileName(source)}</span>:{line}
    </Text>
  )
}

/** The columns of a table of examples, in the view that `ViewSwitch` chooses. */
export function useConcordanceColumns(placeWidth: number): Column<Example>[] {
  const t = useMessages(messages)
  const isAligned = view.use() === 'aligned'
  return [
    {
      id: 'sentence',
      title: t.sentence,
      render: (example) =>
        isAligned ? <Aligned {...example} /> : <Marked text={example.text} spans={[example]} />,
    },
    { id: 'place', title: t.place, width: placeWidth, render: (example) => <Place {...example} /> },
  ]
}
