import { Button, CloseButton, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { api, type Outputs, trpc } from '../../app/api'
import { formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { MEASURE_NAMES } from '../../app/measures'
import { handler } from '../../app/notify'
import { type Column, DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Panel } from '../../components/Page'
import { EstimateChart, EstimateText } from '../../components/estimates'
import { TABLE_EXTENSIONS } from '../../components/table-preview'
import { chooseFile } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { PairedComparison } from './PairedComparison'
import { type Gold, WithGold } from './WithGold'

const messages = defineMessages({
  en: {
    add: 'Add a system’s output',
    help: 'A table with n, c, v, form and verdict (or synonymous), one with id and label, or a Senseval key file. An item it lacks counts as wrong. “mekiki” is the engine as it stood before anyone answered.',
    scores: (gold: string) => `Scores against ${gold}`,
    system: 'System',
    answered: 'Answered',
    remove: 'Remove',
    none: 'No system has answers for these items yet',
  },
  ja: {
    add: 'システムの出力を追加',
    help: 'n, c, v, form と verdict（または synonymous）の表、id と label の表、Senseval の key ファイルを読めます。出力のない項目は誤りとして数えます。「mekiki」は、誰も回答していない時点のエンジンの予測です。',
    scores: (gold) => `${gold} での成績`,
    system: 'システム',
    answered: '出力あり',
    remove: '削除',
    none: 'この版の項目に出力のあるシステムはまだありません',
  },
})

type Row = Outputs['team']['systems']['scores'][number]

function ScoreTable({ gold, rows }: { gold: Gold; rows: Row[] }) {
  const t = useMessages(messages)
  const measures = useMessages(MEASURE_NAMES)
  const remove = useMutation(trpc.team.systems.remove.mutationOptions())
  const scores = (rows[0]?.scores ?? []).map(({ measure }, index): Column<Row> => ({
    id: measure,
    title: measures[measure],
    value: (row) => row.scores[index]!.value,
    render: (row) => <EstimateText {...row.scores[index]!} />,
  }))
  return (
    <DataTable
      label={t.scores(gold.name)}
      rows={rows}
      empty={t.none}
      columns={[
        { id: 'system', title: t.system, value: (row) => row.system },
        {
          id: 'answered',
          title: t.answered,
          render: (row) => `${formatCount(row.answered)} / ${formatCount(row.items)}`,
        },
        ...scores,
        {
          id: 'remove',
          title: t.remove,
          numeric: true,
          render: ({ system: name }) =>
            name !== 'mekiki' && (
              <CloseButton
                size="sm"
                aria-label={`${t.remove}: ${name}`}
                onClick={() => remove.mutate({ gold: gold.id, name })}
              />
            ),
        },
      ]}
    />
  )
}

function ScoreChart({ gold, rows }: { gold: Gold; rows: Row[] }) {
  const title = useMessages(messages).scores(gold.name)
  const measures = useMessages(MEASURE_NAMES)
  const mainOf = ({ scores }: Row) => scores.find(({ measure }) => measure === 'f') ?? scores[0]!
  return (
    <Panel title={title}>
      <EstimateChart
        title={title}
        axis={measures[mainOf(rows[0]!).measure]}
        rows={rows.map((row) => ({ label: row.system, ...mainOf(row) }))}
      />
    </Panel>
  )
}

function Scores({ gold, picker }: { gold: Gold; picker: ReactNode }) {
  const t = useMessages(messages)
  const scores = useQuery(trpc.team.systems.scores.queryOptions({ gold: gold.id }))
  const add = useJob((path: string) => api.team.systems.add.mutate({ gold: gold.id, file: path }))
  useFileDrop((paths) => paths.forEach((path) => add.mutate(path)))
  const choose = handler(async () => {
    const path = await chooseFile({ title: t.add, extensions: [...TABLE_EXTENSIONS, 'key'] })
    if (path) add.mutate(path)
  })
  return (
    <Stack gap="sm">
      <Group align="flex-end">
        {picker}
        <Button loading={add.isPending} onClick={choose}>
          {t.add}
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        {t.help}
      </Text>
      <Loaded query={scores}>
        {(rows) => {
          const systems = rows.map(({ system }) => system)
          return (
            <>
              <ScoreTable gold={gold} rows={rows} />
              {rows.length > 1 && (
                <SimpleGrid cols={2}>
                  <ScoreChart gold={gold} rows={rows} />
                  <PairedComparison key={systems.join()} gold={gold.id} systems={systems} />
                </SimpleGrid>
              )}
            </>
          )
        }}
      </Loaded>
    </Stack>
  )
}

export const Systems = () => <WithGold>{(gold, picker) => <Scores gold={gold} picker={picker} />}</WithGold>
