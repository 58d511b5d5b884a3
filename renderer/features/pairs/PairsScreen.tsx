import { Button, Menu, SimpleGrid, Text } from '@mantine/core'
import { IconChevronDown, IconLayoutRows, IconPlus } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { handler, notify } from '../../app/notify'
import { keysOf } from '../../app/records'
import { ConfirmRemoval, useRemoveColumn } from '../../components/ConfirmRemoval'
import { type Column, DataTable } from '../../components/DataTable'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page, Panel } from '../../components/Page'
import { Stat } from '../../components/Stat'
import { TABLE_EXTENSIONS } from '../../components/table-preview'
import { ImportDialog } from '../../core/answers/ImportDialog'
import { chooseFile, chooseFiles } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { type AddedPairs, AddParallel, AddTable } from './AddPairs'

const messages = defineMessages({
  en: {
    title: 'Pairs',
    description: 'The sources, and the candidates that each system wrote for them.',
    add: 'Add pairs',
    more: 'More',
    addRatings: 'Add ratings from a file…',
    rewrite: {
      corpus: "Add Mekiki's rewrites of the corpus",
      sources: "Add Mekiki's rewrites of these sources",
    },
    added: ({ added, known = 0, answers = 0 }: Counts) =>
      `Added ${counted(added, 'pair')}${answers > 0 ? ` and ${counted(answers, 'rating')}` : ''}.${known > 0 ? ` Already here: ${formatCount(known)}.` : ''}`,
    rated: (count: number) => `Added ${counted(count, 'rating')}.`,
    empty: 'No pairs yet',
    emptyHelp:
      'Drop in a table with a source and a candidate on each row, or with a column for each system. Or choose several text files with a sentence a line: the sources, and one for each system.',
    pairs: 'Pairs',
    sources: 'Sources',
    outputs: 'Different outputs',
    outputsNote: 'Identical ones are rated once',
    items: 'Answers to give',
    itemsNote: 'For one person to rate everything',
    systems: 'Systems',
    system: 'System',
    files: 'Files',
    file: 'File',
    removeNamed: (name: string) => `Remove ${name}`,
    removeHelp: (count: number) =>
      `This takes its ${counted(count, 'pair')} out of the project and its automatic backups. Their ratings are kept, and count again if you add the same pairs again.`,
    asked: 'What is asked',
    change: 'Change the questions',
    rate: 'Rate pairs',
  },
  ja: {
    title: 'ペア',
    description: '原文と、それに対して各システムが出力した候補です。',
    add: 'ペアを追加',
    more: 'その他',
    addRatings: 'ファイルから評価を追加…',
    rewrite: {
      corpus: 'コーパスに対する Mekiki の言い換えを追加',
      sources: 'この原文に対する Mekiki の言い換えを追加',
    },
    added: ({ added, known = 0, answers = 0 }) =>
      `${formatCount(added)} 件のペア${answers > 0 ? `と ${formatCount(answers)} 件の評価` : ''}を追加しました。${known > 0 ? `${formatCount(known)} 件は追加済みでした。` : ''}`,
    rated: (count) => `${formatCount(count)} 件の評価を追加しました。`,
    empty: 'ペアがまだありません',
    emptyHelp:
      '各行に原文と候補がある表か、システムごとに列がある表をドロップしてください。1 行 1 文のテキストファイル（原文と、システムごとの出力）をまとめて選ぶこともできます。',
    pairs: 'ペア',
    sources: '原文',
    outputs: '異なる出力',
    outputsNote: '同じ出力は 1 回だけ評価します',
    items: '必要な回答',
    itemsNote: '1 人ですべて評価する場合',
    systems: 'システム',
    system: 'システム',
    files: 'ファイル',
    file: 'ファイル',
    removeNamed: (name) => `${name} を削除`,
    removeHelp: (count) =>
      `${formatCount(count)} 件のペアをプロジェクトと自動バックアップから外します。評価は残り、同じペアを追加し直すと再び集計されます。`,
    asked: '質問',
    change: '質問を変更',
    rate: 'ペアを評価する',
  },
})

type Counts = Pick<AddedPairs, 'added'> & Partial<AddedPairs>
type Status = Outputs['pairs']['status']

const isTable = (path: string) => /\.(csv|tsv|xlsx|jsonl?|parquet)(\.gz)?$/i.test(path)

function Files({ files }: Pick<Status, 'files'>) {
  const t = useMessages(messages)
  const [leaving, setLeaving] = useState<Status['files'][number]>()
  const remove = useJob(api.pairs.remove.mutate, { onSuccess: () => setLeaving(undefined) })
  const columns: Column<Status['files'][number]>[] = [
    { id: 'name', title: t.file, value: ({ name }) => name },
    { id: 'pairs', title: t.pairs, numeric: true, value: ({ pairs }) => pairs },
    useRemoveColumn<Status['files'][number]>(setLeaving),
  ]
  return (
    <Panel title={t.files}>
      <DataTable label={t.files} columns={columns} rows={files} pageSize={8} />
      {leaving && (
        <ConfirmRemoval
          title={t.removeNamed(leaving.name)}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ file: leaving.id })}
          onClose={() => setLeaving(undefined)}
        >
          {t.removeHelp(leaving.pairs)}
        </ConfirmRemoval>
      )}
    </Panel>
  )
}

function Asked() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { data } = useQuery(trpc.questions.list.queryOptions())
  const actions = (
    <>
      <Button component="a" href={screenLink('questions')} variant="default">
        {t.change}
      </Button>
      <Button component="a" href={screenLink('rate')}>
        {t.rate}
      </Button>
    </>
  )
  return (
    <Panel title={t.asked} actions={actions}>
      {data?.questions
        .filter(({ isAsked }) => isAsked)
        .map(({ kind, question }) => (
          <Text key={kind} size="sm">
            {localize(question.prompt)}
          </Text>
        ))}
    </Panel>
  )
}

function Overview({ pairs, sources, outputs, items, systems, files }: Status) {
  const t = useMessages(messages)
  return (
    <>
      <SimpleGrid cols={4}>
        <Stat label={t.pairs} value={formatCount(pairs)} />
        <Stat label={t.sources} value={formatCount(sources)} />
        <Stat label={t.outputs} value={formatCount(outputs)} note={t.outputsNote} />
        <Stat label={t.items} value={formatCount(items)} note={t.itemsNote} />
      </SimpleGrid>
      <Asked />
      <SimpleGrid cols={2}>
        <Panel title={t.systems}>
          <DataTable
            label={t.systems}
            rows={systems}
            pageSize={8}
            columns={[
              { id: 'system', title: t.system, value: ({ system }) => system },
              { id: 'pairs', title: t.pairs, numeric: true, value: (row) => row.pairs },
            ]}
          />
        </Panel>
        <Files files={files} />
      </SimpleGrid>
    </>
  )
}

function More({ hasPairs }: { hasPairs: boolean }) {
  const t = useMessages(messages)
  const [ratings, setRatings] = useState<string>()
  const rewrite = useJob(api.pairs.rewrite.mutate, { onSuccess: (counts) => notify(t.added(counts)) })
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" loading={rewrite.isPending} rightSection={<IconChevronDown size={14} />}>
            {t.more}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            disabled={!hasPairs}
            onClick={handler(async () =>
              setRatings(await chooseFile({ title: t.addRatings, extensions: TABLE_EXTENSIONS })),
            )}
          >
            {t.addRatings}
          </Menu.Item>
          {keysOf(t.rewrite).map((from) => (
            <Menu.Item
              key={from}
              disabled={from === 'sources' && !hasPairs}
              onClick={() => rewrite.mutate({ from })}
            >
              {t.rewrite[from]}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {ratings && (
        <ImportDialog
          file={ratings}
          start={(choices) => api.pairs.answer.mutate({ file: ratings, ...choices })}
          summaryOf={(summary) => summary}
          onImported={({ added }) => {
            setRatings(undefined)
            notify(t.rated(added))
          }}
          onClose={() => setRatings(undefined)}
        />
      )}
    </>
  )
}

export default function PairsScreen() {
  const t = useMessages(messages)
  const status = useQuery(trpc.pairs.status.queryOptions())
  const [waiting, setWaiting] = useState<string[]>([])
  useFileDrop(setWaiting)
  const isParallel = waiting.length > 1 && !waiting.some(isTable)
  const goOn = () => setWaiting(isParallel ? [] : waiting.slice(1))

  function onAdded(added: AddedPairs) {
    notify(t.added(added))
    goOn()
  }

  const add = (variant?: string) => (
    <Button
      variant={variant}
      leftSection={<IconPlus size={16} />}
      onClick={handler(async () => setWaiting(await chooseFiles({ title: t.add })))}
    >
      {t.add}
    </Button>
  )
  const hasPairs = Boolean(status.data?.pairs)
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <>
          <More hasPairs={hasPairs} />
          {hasPairs && add('default')}
        </>
      }
    >
      <Loaded query={status}>
        {(loaded) =>
          hasPairs ? (
            <Overview {...loaded} />
          ) : (
            <Empty icon={IconLayoutRows} title={t.empty} description={t.emptyHelp}>
              {add()}
            </Empty>
          )
        }
      </Loaded>
      {isParallel && <AddParallel paths={waiting} onAdded={onAdded} onClose={goOn} />}
      {!isParallel && waiting[0] && (
        <AddTable key={waiting[0]} path={waiting[0]} onAdded={onAdded} onClose={goOn} />
      )}
    </Page>
  )
}
