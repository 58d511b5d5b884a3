import { Alert, Button, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { TextPrompt } from '../../components/TextPrompt'
import { api, type Outputs, trpc } from '../../app/api'
import { formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { useMeanings } from '../../app/meanings'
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
    help: 'Add a table with the columns id and label, or a Senseval key file. For paraphrases the columns are n (noun), c (particle), v (light verb), form and verdict. An item that it lacks counts as wrong. “mekiki” is the engine as it stood before anyone answered.',
    scaleHelp:
      'Add a table with the columns id and score, in any units, such as the output of a metric or of a model that rates. An item that the table lacks gets its mean score.',
    scores: (gold: string) => `Scores against ${gold}`,
    system: 'System',
    answered: 'Answered',
    actions: 'Change',
    rename: 'Rename',
    name: 'Name of the system',
    remove: 'Remove',
    removeHelp: 'Its output leaves the project. The file that it came from stays.',
    notHeldOut: 'Not held out',
    learned: (count: string, total: string) =>
      `The project’s models learn from ${count} of these ${total} items, which are in no test sample. A system that used the project scores too well on them. For a fair score, freeze a version from a test sample.`,
    none: 'No system has answers for these items yet',
  },
  ja: {
    add: 'システムの出力を追加',
    help: 'id と label の表か、Senseval の key ファイルを読めます。言い換えの場合、列は n（名詞）、c（助詞）、v（機能動詞）、form、verdict です。出力のない項目は誤りとして数えます。「mekiki」は、誰も回答していない時点のエンジンの予測です。',
    scaleHelp:
      '評価指標や採点モデルの出力など、id と score の表を読めます。単位は問いません。表にない項目には平均値を当てます。',
    scores: (gold) => `${gold} での成績`,
    system: 'システム',
    answered: '出力あり',
    actions: '変更',
    rename: '名前を変更',
    name: 'システムの名前',
    remove: '削除',
    removeHelp: '出力をプロジェクトから削除します。元のファイルは残ります。',
    notHeldOut: '学習対象の項目を含む',
    learned: (count, total) =>
      `${total} 件のうち ${count} 件はテストサンプルの外にあり、プロジェクトのモデルの学習に使われます。プロジェクトを使ったシステムの成績は実力より高く出ます。公平に評価するには、テストサンプルから版を確定してください。`,
    none: 'この版の項目に出力のあるシステムはまだありません',
  },
})

type Row = Outputs['team']['systems']['scores'][number]

/** A saved table or chart has only its title to say that the items were not held out. */
const titleOf = (t: typeof messages.en, gold: Gold, rows: Row[]) =>
  t.scores(gold.name) + (rows.some(({ learnedFrom }) => learnedFrom > 0) ? ` · ${t.notHeldOut}` : '')

function ScoreTable({ gold, rows }: { gold: Gold; rows: Row[] }) {
  const t = useMessages(messages)
  const measures = useMessages(MEASURE_NAMES)
  const [open, setOpen] = useState<{ action: 'rename' | 'remove'; name: string }>()
  const close = () => setOpen(undefined)
  const remove = useMutation(trpc.team.systems.remove.mutationOptions({ onSettled: close }))
  const rename = useMutation(trpc.team.systems.rename.mutationOptions({ onSuccess: close }))
  const nameOf = ({ system: name }: Row) =>
    open?.action === 'rename' && open.name === name ? (
      <TextPrompt
        size="xs"
        aria-label={t.name}
        maxLength={200}
        defaultValue={name}
        onEnter={(to) => rename.mutate({ gold: gold.id, name, to })}
        onEscape={close}
      />
    ) : (
      name
    )
  const scores = (rows[0]?.scores ?? []).map(({ measure }, index): Column<Row> => ({
    id: measure,
    title: measures[measure],
    value: (row) => row.scores[index]!.value,
    saved: (row) => row.scores[index]!,
    render: (row) => <EstimateText {...row.scores[index]!} />,
  }))
  return (
    <>
      {open?.action === 'remove' && (
        <ConfirmRemoval
          title={`${t.remove}: ${open.name}`}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ gold: gold.id, name: open.name })}
          onClose={close}
        >
          {t.removeHelp}
        </ConfirmRemoval>
      )}
      <DataTable
        label={titleOf(t, gold, rows)}
        savable
        rows={rows}
        empty={t.none}
        columns={[
          { id: 'system', title: t.system, value: (row) => row.system, render: nameOf },
          {
            id: 'answered',
            title: t.answered,
            saved: (row) => row.answered,
            render: (row) => `${formatCount(row.answered)} / ${formatCount(row.items)}`,
          },
          ...scores,
          {
            id: 'actions',
            title: t.actions,
            numeric: true,
            render: ({ system: name }) =>
              name !== 'mekiki' && (
                <Group gap="xs" justify="flex-end" wrap="nowrap">
                  {(['rename', 'remove'] as const).map((action) => (
                    <Button
                      key={action}
                      size="compact-xs"
                      variant="default"
                      aria-label={`${t[action]}: ${name}`}
                      onClick={() => setOpen({ action, name })}
                    >
                      {t[action]}
                    </Button>
                  ))}
                </Group>
              ),
          },
        ]}
      />
    </>
  )
}

function ScoreChart({ gold, rows }: { gold: Gold; rows: Row[] }) {
  const t = useMessages(messages)
  const title = titleOf(t, gold, rows)
  const measures = useMessages(MEASURE_NAMES)
  const mainOf = ({ scores }: Row) =>
    scores.find(({ measure }) => measure === 'f' || measure === 'spearman') ?? scores[0]!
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
  const meaningOf = useMeanings()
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
        {gold.isScale ? t.scaleHelp : t.help}
      </Text>
      <Loaded query={scores}>
        {(rows) => {
          const systems = rows.map(({ system }) => system)
          const learned = rows.find(({ learnedFrom }) => learnedFrom > 0)
          return (
            <>
              {learned && (
                <Alert color="yellow" title={t.notHeldOut}>
                  {t.learned(formatCount(learned.learnedFrom), formatCount(learned.items))}
                </Alert>
              )}
              <ScoreTable gold={gold} rows={rows} />
              <Text size="xs" c="dimmed">
                {meaningOf(...(rows[0]?.scores ?? []).map(({ measure }) => measure))}
              </Text>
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
