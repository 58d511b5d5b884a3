import { Select, SimpleGrid, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { MEASURE_NAMES } from '../../../app/measures'
import { ConfusionMatrix } from '../../../components/ConfusionMatrix'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { WordSelect } from '../WordSelect'
import { terms } from '../terms'
import { SaveResults } from './SaveResults'
import { type EvaluationRun, useSystemTitle } from './names'

const messages = defineMessages({
  en: {
    byWord: 'Accuracy by word',
    scored: 'Test instances',
    byClass: 'By class',
    byClassHelp:
      'Precision is the share of a class’s predictions that are right. Recall is the share of its instances that were found.',
    class: 'Class',
    confusion: 'Confusion matrix',
    tooMany: 'There are too many classes to draw. The saved table lists every confusion.',
    system: 'Model',
    axes: ['True', 'Predicted'] as [string, string],
    noAnswer: '(no answer)',
  },
  ja: {
    byWord: '語ごとの正解率',
    scored: 'テスト事例数',
    byClass: 'クラス別の成績',
    byClassHelp:
      '適合率は、そのクラスと予測したうち正しかった割合です。再現率は、そのクラスの事例のうち見つけられた割合です。',
    class: 'クラス',
    confusion: '混同行列',
    tooMany: 'クラスが多すぎるため表示しません。表を保存すると、すべての混同を見られます。',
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

type ClassScore = Outputs['training']['models']['classes'][number]

/** A matrix of more is too wide to read, and slow to draw. */
const MOST_CLASSES_DRAWN = 30

function Confusion({ run, choice, onOpen }: Props & { choice: OutcomeChoice }) {
  const t = useMessages(messages)
  const title = useSystemTitle(run)(choice.system)
  const query = useQuery(trpc.training.models.confusion.queryOptions(choice))
  return (
    <Loaded query={query}>
      {({ labels, counts }) =>
        labels.length > MOST_CLASSES_DRAWN ? (
          <Text size="xs" c="dimmed">
            {t.tooMany}
          </Text>
        ) : (
          <ConfusionMatrix
            label={`${t.confusion}: ${title}`}
            axes={t.axes}
            classes={labels.map((label) => label || t.noAnswer)}
            counts={counts}
            onOpen={(row, column) => onOpen({ ...choice, actual: labels[row], answer: labels[column] })}
          />
        )
      }
    </Loaded>
  )
}

function Classes({ run, choice, onOpen }: Props & { choice: OutcomeChoice }) {
  const t = useMessages(messages)
  const measures = useMessages(MEASURE_NAMES)
  const title = useSystemTitle(run)(choice.system)
  const query = useQuery(trpc.training.models.classes.queryOptions(choice))
  const score = (id: 'precision' | 'recall' | 'f', side?: 'actual' | 'answer'): Column<ClassScore> => ({
    id,
    title: id === 'f' ? 'F1' : measures[id],
    numeric: true,
    value: (row) => row[id],
    render: (row) => (
      <Figure onOpen={side && row[id] !== null ? () => onOpen({ ...choice, [side]: row.label }) : undefined}>
        {formatScore(row[id])}
      </Figure>
    ),
  })
  const columns: Column<ClassScore>[] = [
    { id: 'label', title: t.class, value: ({ label }) => label },
    { id: 'support', title: t.scored, numeric: true, value: ({ support }) => support },
    score('precision', 'answer'),
    score('recall', 'actual'),
    score('f'),
  ]
  return (
    <Loaded query={query}>
      {(rows) => <DataTable label={`${t.byClass}: ${title}`} columns={columns} rows={rows} pageSize={12} />}
    </Loaded>
  )
}

/** The baseline beside another model, on one word. */
function SideBySide({ run, words, onOpen }: Props & { words: string[] }) {
  const t = useMessages(messages)
  const titleOf = useSystemTitle(run)
  const [word = words[0], setWord] = useState<string>()
  const [other, setOther] = useState('cleaned')
  const others = run.result.systems.slice(1).map(({ system }) => ({ value: system, label: titleOf(system) }))
  const both = (Part: typeof Classes) => (
    <SimpleGrid cols={2}>
      {['baseline', other].map((system) => (
        <Stack key={system} gap={4} miw={0}>
          <Text size="sm" fw={600}>
            {titleOf(system)}
          </Text>
          <Part run={run} choice={{ run: run.id, system, word }} onOpen={onOpen} />
        </Stack>
      ))}
    </SimpleGrid>
  )
  return (
    <>
      <Panel
        title={t.byClass}
        description={t.byClassHelp}
        actions={
          <>
            <Select
              aria-label={t.system}
              data={others}
              value={other}
              onChange={(value) => setOther(value!)}
            />
            <WordSelect words={words} value={word} onChange={setWord} />
          </>
        }
      >
        {both(Classes)}
        <SaveResults title={t.byClass} table="classes" run={run.id} />
      </Panel>
      <Panel title={t.confusion}>
        {both(Confusion)}
        <SaveResults title={t.confusion} table="confusions" run={run.id} />
      </Panel>
    </>
  )
}

export function ByWord({ run, onOpen }: Props) {
  const t = useMessages(messages)
  const titleOf = useSystemTitle(run)
  const { word: wordTitle, noWord } = useMessages(terms)
  const query = useQuery(
    trpc.training.models.words.queryOptions({ run: run.id }, { placeholderData: undefined }),
  )
  const accuracyColumn = ({ system }: { system: string }): Column<WordScore> => {
    const accuracyOf = ({ right, scored }: WordScore) => (right[system] ?? 0) / scored
    return {
      id: system,
      title: titleOf(system),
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
          <SideBySide run={run} words={rows.map(({ word }) => word)} onOpen={onOpen} />
          {rows.length > 1 && (
            <Panel title={t.byWord}>
              <DataTable label={t.byWord} columns={columns} rows={rows} pageSize={15} />
              <SaveResults title={t.byWord} table="words" run={run.id} />
            </Panel>
          )}
        </Stack>
      )}
    </Loaded>
  )
}
