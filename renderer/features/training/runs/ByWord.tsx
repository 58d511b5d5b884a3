import { Select, SimpleGrid, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { OutcomeChoice, System } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { ConfusionMatrix } from '../../../components/ConfusionMatrix'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { WordSelect } from '../WordSelect'
import { terms } from '../terms'
import { type EvaluationRun, runNames } from './names'

const messages = defineMessages({
  en: {
    byWord: 'Accuracy by word',
    scored: 'Test instances',
    confusion: 'Confusion matrix',
    system: 'Model',
    axes: ['True', 'Predicted'] as [string, string],
    noAnswer: '(no answer)',
  },
  ja: {
    byWord: '語ごとの正解率',
    scored: 'テスト事例数',
    confusion: '混同行列',
    system: 'モデル',
    axes: ['正解', '予測'],
    noAnswer: '（予測なし）',
  },
})

type WordScore = Outputs['training']['models']['words'][number]

interface Props {
  run: EvaluationRun
  onOpen: (choice: OutcomeChoice) => void
}

function Confusion({ choice, onOpen }: { choice: OutcomeChoice; onOpen: Props['onOpen'] }) {
  const t = useMessages(messages)
  const title = useMessages(runNames).systems[choice.system]
  const query = useQuery(trpc.training.models.confusion.queryOptions(choice))
  return (
    <Stack gap={4} miw={0}>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <Loaded query={query}>
        {({ labels, counts }) => (
          <ConfusionMatrix
            label={`${t.confusion}: ${title}`}
            axes={t.axes}
            classes={labels.map((label) => label || t.noAnswer)}
            counts={counts}
            onOpen={(row, column) => onOpen({ ...choice, actual: labels[row], answer: labels[column] })}
          />
        )}
      </Loaded>
    </Stack>
  )
}

function Confusions({ run, words, onOpen }: Props & { words: string[] }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const [word = words[0], setWord] = useState<string>()
  const [other, setOther] = useState<System>('cleaned')
  const others = run.result.systems
    .slice(1)
    .map(({ system }) => ({ value: system, label: names.systems[system] }))
  return (
    <Panel
      title={t.confusion}
      actions={
        <>
          <Select aria-label={t.system} data={others} value={other} onChange={(value) => setOther(value!)} />
          <WordSelect words={words} value={word} onChange={setWord} />
        </>
      }
    >
      <SimpleGrid cols={2}>
        <Confusion choice={{ run: run.id, system: 'baseline', word }} onOpen={onOpen} />
        <Confusion choice={{ run: run.id, system: other, word }} onOpen={onOpen} />
      </SimpleGrid>
    </Panel>
  )
}

export function ByWord({ run, onOpen }: Props) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { word: wordTitle, noWord } = useMessages(terms)
  const query = useQuery(
    trpc.training.models.words.queryOptions({ run: run.id }, { placeholderData: undefined }),
  )
  const accuracyColumn = ({ system }: { system: System }): Column<WordScore> => {
    const accuracyOf = ({ right, scored }: WordScore) => (right[system] ?? 0) / scored
    return {
      id: system,
      title: names.systems[system],
      numeric: true,
      value: accuracyOf,
      render: (row) => (
        <Figure onOpen={() => onOpen({ run: run.id, system, word: row.word })}>
          {formatScore(accuracyOf(row))}
        </Figure>
      ),
    }
  }
  const columns: Column<WordScore>[] = [
    { id: 'word', title: wordTitle, value: ({ word }) => word || noWord },
    { id: 'scored', title: t.scored, numeric: true, value: ({ scored }) => scored },
    ...run.result.systems.map(accuracyColumn),
  ]
  return (
    <Loaded query={query}>
      {(rows) => (
        <Stack gap="sm">
          <Confusions run={run} words={rows.map(({ word }) => word)} onOpen={onOpen} />
          {rows.length > 1 && (
            <Panel title={t.byWord}>
              <DataTable label={t.byWord} columns={columns} rows={rows} pageSize={15} />
            </Panel>
          )}
        </Stack>
      )}
    </Loaded>
  )
}
