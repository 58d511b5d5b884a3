import { Button, Fieldset, Group, Modal, NativeSelect, SimpleGrid, Stack } from '@mantine/core'
import { skipToken, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import type { TableChoices } from '../../../main/hosts/api/types'
import { api, trpc } from '../../app/api'
import { fileName, withCount } from '../../app/format'
import { useIsRunning, useJob } from '../../app/jobs'
import { defineMessages, localize, useMessages } from '../../app/language'
import { goTo } from '../../app/location'
import { handler } from '../../app/notify'
import { optionsOf } from '../../app/records'
import { ErrorAlert } from '../../components/Loaded'
import { TablePreview } from '../../components/TablePreview'
import { TABLE_EXTENSIONS, type TablePreviewState, useTablePreview } from '../../components/table-preview'
import { chooseFile } from '../../files/choose'
import { DEFAULT_CHOICES, ModelOptions } from './ModelOptions'

const messages = defineMessages({
  en: {
    choose: 'Choose a table',
    title: (file: string) => `Rank ${file}`,
    reuse: (file: string, model: string) => `Rank ${file} with the model “${model}”`,
    label: 'Class column',
    positive: 'Class of interest',
    reading: 'Reading…',
    positiveHelp: 'Rows like these will come first.',
    testHelp: 'No row is scored by a model that learned from it.',
    test: 'Rows to rank',
    tests: {
      'cross-validation': 'All, by 5-fold cross-validation',
      'hold-out': 'A random 30%, held out',
      file: 'Those of a second file…',
    },
    second: (file: string) => `Those of ${file}`,
    scored: (file: string) => `The table to rank: ${file}`,
    rank: 'Rank',
  },
  ja: {
    choose: '表を選ぶ',
    title: (file) => `${file} に順位を付ける`,
    reuse: (file, model) => `モデル「${model}」で ${file} に順位を付ける`,
    label: 'クラスの列',
    positive: '注目するクラス',
    reading: '読み込み中…',
    positiveHelp: 'このクラスらしい行が上位になります。',
    testHelp: 'どの行も、その行を学習していないモデルで採点します。',
    test: '順位を付ける行',
    tests: {
      'cross-validation': 'すべて（5 分割交差検証）',
      'hold-out': '無作為に取り分けた 30%',
      file: '別のファイルの行…',
    },
    second: (file) => `${file} の行`,
    scored: (file) => `順位を付ける表: ${file}`,
    rank: '順位を付ける',
  },
})

const LABEL_NAMES = ['labels', 'class', 'target', 'category', 'ラベル', 'クラス', '分類', '正解']
/** Enough names of the first table to find the header of the second. */
const COLUMNS_EXPECTED = 30
const SPLITS = {
  'cross-validation': { folds: 5 },
  'hold-out': { holdOut: 0.3 },
} as const

export const chooseTable = () =>
  chooseFile({ title: localize(messages).choose, extensions: TABLE_EXTENSIONS })

interface FrameProps {
  title: string
  table: TablePreviewState
  /** Undefined until the choices are complete. */
  plan: Parameters<typeof api.ranking.rank.mutate>[0] | undefined
  onClose: () => void
  children?: ReactNode
}

function RankDialog({ title, table, plan, onClose, children }: FrameProps) {
  const t = useMessages(messages)
  const isRunning = useIsRunning(trpc.ranking.rank)
  const rank = useJob(api.ranking.rank.mutate, {
    // The dialog shows the fault itself, beside the choices that can mend it.
    onError: () => {},
    onSuccess({ id }) {
      onClose()
      goTo('rank', { id: String(id) })
    },
  })
  return (
    <Modal opened size={960} title={title} onClose={onClose} closeOnClickOutside={false}>
      <Stack gap="sm">
        <TablePreview table={table} />
        {children}
        {rank.error && <ErrorAlert error={rank.error} />}
        <Group justify="flex-end">
          <Button
            disabled={!table.isReady || !plan}
            loading={rank.isPending || isRunning}
            onClick={() => rank.mutate(plan!)}
          >
            {t.rank}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}

interface SecondProps {
  path: string
  /** Of the first table. */
  columns: string[]
  /** Told how the file is read, or undefined while it cannot be. */
  onChange: (options: TableChoices | undefined) => void
}

function SecondTable({ path, columns, onChange }: SecondProps) {
  const t = useMessages(messages)
  const table = useTablePreview(path, [], columns.slice(0, COLUMNS_EXPECTED))
  const shown = table.isReady ? JSON.stringify(table.optionsAsShown) : undefined
  useEffect(
    () => onChange(shown === undefined ? undefined : (JSON.parse(shown) as TableChoices)),
    [shown, onChange],
  )
  return (
    <Fieldset legend={t.scored(fileName(path))}>
      <TablePreview table={table} />
    </Fieldset>
  )
}

export function NewRanking({ path, onClose }: { path: string; onClose: () => void }) {
  const t = useMessages(messages)
  const table = useTablePreview(path, [
    { name: 'label', label: t.label, required: true, aliases: LABEL_NAMES, orLast: true },
  ])
  const [picked, setPicked] = useState<string>()
  const [test, setTest] = useState<keyof typeof SPLITS | 'second'>('cross-validation')
  const [second, setSecond] = useState<string>()
  const [scoreOptions, setScoreOptions] = useState<TableChoices>()
  const [choices, setChoices] = useState(DEFAULT_CHOICES)
  const source = { path, options: table.options }
  const label = table.isReady ? table.mapping.label : null
  const query = useQuery({
    ...trpc.ranking.classes.queryOptions(label ? { ...source, label } : skipToken),
    placeholderData: undefined,
  })
  const classes = query.data ?? []
  // The rarer of the two largest classes is usually the one sought.
  const positive = (classes.find(({ value }) => value === picked) ?? classes[1] ?? classes[0])?.value

  const chooseTest = handler(async (value: string) => {
    if (value !== 'file') return setTest(value as typeof test)
    const chosen = await chooseTable()
    if (chosen === undefined) return
    setSecond(chosen)
    setTest('second')
  })
  const plan =
    label && positive !== undefined && (test !== 'second' || scoreOptions)
      ? {
          table: path,
          ...table.optionsAsShown,
          ...choices,
          label,
          positive,
          ...(test === 'second' ? { score: second, scoreOptions } : SPLITS[test]),
        }
      : undefined
  return (
    <RankDialog title={t.title(fileName(path))} table={table} plan={plan} onClose={onClose}>
      <SimpleGrid cols={2} spacing="sm">
        <NativeSelect
          label={t.positive}
          description={t.positiveHelp}
          required
          disabled={classes.length === 0}
          value={positive ?? ''}
          data={
            query.isLoading
              ? [t.reading]
              : classes.map(({ value, count }) => ({ value, label: withCount(value, count) }))
          }
          onChange={(event) => setPicked(event.target.value)}
        />
        <NativeSelect
          label={t.test}
          description={t.testHelp}
          value={test}
          data={[
            ...optionsOf(t.tests),
            ...(second ? [{ value: 'second', label: t.second(fileName(second)) }] : []),
          ]}
          onChange={(event) => chooseTest(event.target.value)}
        />
      </SimpleGrid>
      {test === 'second' && (
        <SecondTable
          key={second}
          path={second!}
          columns={table.query.data?.columns ?? []}
          onChange={setScoreOptions}
        />
      )}
      {query.error && <ErrorAlert error={query.error} />}
      <ModelOptions columns={table.query.data?.columns ?? []} choices={choices} onChange={setChoices} />
    </RankDialog>
  )
}

/** A model file's path, or the id of a ranking, with its name. */
export interface SavedModel {
  model: string | number
  name: string
}

export function ReuseModel({
  path,
  saved,
  onClose,
}: {
  path: string
  saved: SavedModel
  onClose: () => void
}) {
  const t = useMessages(messages)
  const table = useTablePreview(path)
  const plan = {
    table: path,
    ...table.optionsAsShown,
    [typeof saved.model === 'number' ? 'ranking' : 'model']: saved.model,
  }
  return (
    <RankDialog title={t.reuse(fileName(path), saved.name)} table={table} plan={plan} onClose={onClose} />
  )
}
