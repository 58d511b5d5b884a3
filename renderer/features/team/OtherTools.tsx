import { Button, Checkbox, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ExportFormat, ReadFormat } from '../../../main/hosts/api/types'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, fileName, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { optionsOf } from '../../app/records'
import { useSamples } from '../../app/summary'
import { Panel } from '../../components/Page'
import { RejectedRows } from '../../components/RejectedRows'
import { ImportDialog } from '../../core/answers/ImportDialog'
import { chooseFile, chooseSavePath } from '../../files/choose'
import { useFileDrop } from '../../files/drop'

const messages = defineMessages({
  en: {
    importTitle: 'Import',
    importHelp:
      'Texts become instances, tasks with a source and a candidate become pairs, and each person’s choices become their judgments. Importing a file again adds nothing.',
    from: 'From',
    fields: { textField: 'Text field', labelField: 'Label field', domainField: 'Domain field' },
    detected: 'Detect',
    annotator: 'Annotator',
    annotatorHelp:
      'Whose answers these are, unless the file names several people. Left empty, unnamed labels are the instances’ own.',
    import: 'Choose a file to import',
    imported: (what: string, judgments: number) => `Added ${what} and ${counted(judgments, 'judgment')}.`,
    toImport: (what: string, judgments: number) => `This adds ${what} and ${counted(judgments, 'judgment')}.`,
    instances: (count: number) => counted(count, 'instance'),
    pairs: (count: number) => counted(count, 'pair'),
    arePairs: 'Its tasks are pairs of sentences',
    blind: 'Blind: leave out the pairs’ ids and systems',
    differing: (count: number) =>
      ` ${counted(count, 'instance')} kept a label other than the file’s; name an annotator to add the file’s as answers.`,
    exportTitle: 'Export',
    exportHelp: 'Senseval and LIBSVM hold instances only.',
    to: 'For',
    items: 'Items',
    subjects: {
      pairs: 'Pairs, with their questions',
      paraphrases: 'Judged paraphrases',
      instances: 'All instances',
    },
    answers: 'Answers',
    choices: {
      labels: 'The project’s labels',
      votes: 'Each annotator’s answers',
      none: 'None, for judging there',
    },
    export: 'Export',
    exported: (items: number, files: string) => `Wrote ${counted(items, 'item')} to ${files}.`,
    leftOut: (count: string) => ` ${count} marked misleading were left out.`,
  },
  ja: {
    importTitle: '読み込み',
    importHelp:
      'テキストは事例に、source と candidate のあるタスクはペアに、各自の選択はその人の判定になります。同じファイルを再度読み込んでも増えません。',
    from: '読み込み元',
    fields: {
      textField: 'テキストのフィールド',
      labelField: 'ラベルのフィールド',
      domainField: 'ドメインのフィールド',
    },
    detected: '自動判別',
    annotator: '判定者',
    annotatorHelp:
      'ファイルに複数の判定者がいない場合、この人の回答になります。空欄なら、名前のないラベルは事例そのもののラベルとして扱います。',
    import: '読み込むファイルを選ぶ',
    imported: (what, judgments) => `${what}と判定 ${formatCount(judgments)} 件を追加しました。`,
    toImport: (what, judgments) => `${what}と判定 ${formatCount(judgments)} 件を追加します。`,
    instances: (count) => `事例 ${formatCount(count)} 件`,
    pairs: (count) => `ペア ${formatCount(count)} 件`,
    arePairs: 'タスクを文のペアとして読む',
    blind: 'ブラインド（ペアの id とシステム名を入れない）',
    differing: (count) =>
      `${formatCount(count)} 件の事例は元のラベルのままです。判定者を指定すると、回答として追加できます。`,
    exportTitle: '書き出し',
    exportHelp: 'Senseval と LIBSVM に書き出せるのは事例だけです。',
    to: '書き出し先',
    items: '項目',
    subjects: { pairs: 'ペアとその質問', paraphrases: '判定済みの言い換え', instances: 'すべての事例' },
    answers: '回答',
    choices: { labels: 'プロジェクトのラベル', votes: '判定者ごとの回答', none: 'なし（先方で判定する）' },
    export: '書き出す',
    exported: (items, files) => `${formatCount(items)} 件を ${files} に書き出しました。`,
    leftOut: (count) => `学習から外した ${count} 件は含みません。`,
  },
})

const TOOLS: Record<ExportFormat, { label: string; extensions: string[] }> = {
  doccano: { label: 'doccano', extensions: ['jsonl', 'zip', 'json', 'csv'] },
  'label-studio': { label: 'Label Studio', extensions: ['json', 'csv', 'tsv'] },
  prodigy: { label: 'Prodigy', extensions: ['jsonl'] },
  senseval: { label: 'Senseval', extensions: ['xml', 'train', 'test'] },
  libsvm: { label: 'LIBSVM', extensions: ['libsvm'] },
}
const TOOL_OPTIONS = Object.entries(TOOLS).map(([value, { label }]) => ({ value, label }))

type Imported = NonNullable<Outputs['team']['interchange']['read']['output']>

function Import() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [format, setFormat] = useState<ReadFormat>('doccano')
  const [fields, setFields] = useState<Record<string, string | undefined>>({})
  const [annotator, setAnnotator] = useState('')
  const [arePairs, setArePairs] = useState(false)
  const [file, setFile] = useState<string>()
  const [data, setData] = useState<Imported>()
  useFileDrop(([path]) => setFile(path))
  const choose = handler(async () =>
    setFile(await chooseFile({ title: t.import, extensions: TOOLS[format].extensions })),
  )
  const describe = (
    counts: typeof t.imported,
    { instances, pairs, judgments, differing, notes, rejected }: Imported,
  ) => (
    <>
      <Text size="sm">
        {counts(pairs === undefined ? t.instances(instances) : t.pairs(pairs), judgments) +
          (differing > 0 ? t.differing(differing) : '')}
      </Text>
      {notes.map((note) => (
        <Text key={note.en} size="xs">
          {localize(note)}
        </Text>
      ))}
      <RejectedRows rejected={rejected} />
    </>
  )
  return (
    <Panel title={t.importTitle} description={t.importHelp}>
      <Select
        label={t.from}
        data={TOOL_OPTIONS.filter(({ value }) => value !== 'libsvm')}
        value={format}
        onChange={(value) => setFormat(value as ReadFormat)}
      />
      <TextInput
        label={t.annotator}
        description={t.annotatorHelp}
        value={annotator}
        onChange={(event) => setAnnotator(event.currentTarget.value)}
      />
      <SimpleGrid cols={3}>
        {Object.entries(t.fields).map(([name, label]) => (
          <TextInput
            key={name}
            size="xs"
            label={label}
            placeholder={t.detected}
            value={fields[name] ?? ''}
            onChange={(event) => setFields({ ...fields, [name]: event.currentTarget.value || undefined })}
          />
        ))}
      </SimpleGrid>
      <Checkbox
        label={t.arePairs}
        checked={arePairs}
        onChange={(event) => setArePairs(event.currentTarget.checked)}
      />
      <Button mr="auto" onClick={choose}>
        {t.import}
      </Button>
      <Stack gap="xs" role="status">
        {data && describe(t.imported, data)}
      </Stack>
      {file && (
        <ImportDialog
          key={file}
          file={file}
          start={(choices) =>
            api.team.interchange.read.mutate({
              file,
              format,
              ...fields,
              subject: arePairs ? 'pairs' : undefined,
              annotator: annotator.trim() || undefined,
              ...choices,
            })
          }
          summaryOf={({ summary }) => summary}
          describe={(preview) => describe(t.toImport, preview)}
          onImported={(imported) => {
            setData(imported)
            setFile(undefined)
          }}
          onClose={() => setFile(undefined)}
        />
      )}
    </Panel>
  )
}

function Export() {
  const t = useMessages(messages)
  const samples = useSamples()
  const [format, setFormat] = useState<ExportFormat>('doccano')
  const hasPairs = Boolean(useQuery(trpc.pairs.status.queryOptions()).data?.pairs)
  const [chosen, setItems] = useState<string>()
  const items = chosen ?? (hasPairs ? 'pairs' : 'paraphrases')
  const [blind, setBlind] = useState(true)
  const [answers, setAnswers] = useState<keyof typeof t.choices>('labels')
  const write = useJob(api.team.interchange.write.mutate)
  const choose = handler(async () => {
    const extension = format === 'doccano' && answers === 'votes' ? 'zip' : TOOLS[format].extensions[0]!
    const path = await chooseSavePath({
      title: t.exportTitle,
      name: `${format}.${extension}`,
      extensions: [extension],
    })
    const which = items in t.subjects ? { subject: items } : { sample: items }
    if (path) write.mutate({ file: path, format, answers, blind, ...which })
  })
  const { data } = write
  return (
    <Panel title={t.exportTitle} description={t.exportHelp}>
      <Select
        label={t.to}
        data={TOOL_OPTIONS}
        value={format}
        onChange={(value) => setFormat(value as ExportFormat)}
      />
      <Select
        label={t.items}
        data={[...optionsOf(t.subjects), ...samples.map(({ id, name }) => ({ value: id, label: name }))]}
        value={items}
        onChange={(value) => setItems(value!)}
      />
      <Select
        label={t.answers}
        data={optionsOf(t.choices)}
        value={answers}
        onChange={(value) => setAnswers(value as typeof answers)}
      />
      {items === 'pairs' && (
        <Checkbox
          label={t.blind}
          checked={blind}
          onChange={(event) => setBlind(event.currentTarget.checked)}
        />
      )}
      <Button mr="auto" loading={write.isPending} onClick={choose}>
        {t.export}
      </Button>
      <Text size="sm" role="status">
        {data &&
          t.exported(data.items, data.files.map(fileName).join(', ')) +
            (data.leftOut > 0 ? t.leftOut(formatCount(data.leftOut)) : '')}
      </Text>
    </Panel>
  )
}

export const OtherTools = () => (
  <SimpleGrid cols={2}>
    <Import />
    <Export />
  </SimpleGrid>
)
