// The dialogs that show how pairs will be read, from a table or from parallel text files.

import {
  Button,
  Group,
  Modal,
  MultiSelect,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, fileName, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { keysOf, optionsOf } from '../../app/records'
import { useSummary } from '../../app/summary'
import { ErrorAlert } from '../../components/Loaded'
import { TablePreview } from '../../components/TablePreview'
import { useTablePreview } from '../../components/table-preview'

const messages = defineMessages({
  en: {
    title: (name: string) => `Add pairs from ${name}`,
    fields: {
      source: 'Source',
      candidate: 'Candidate',
      id: 'Id',
      system: 'System',
      reference: 'Reference',
      context: 'Context',
    },
    systems: 'Or a column for each system',
    raters: 'A column for each rater',
    question: 'The question that they answered',
    system: 'The system that wrote these',
    optional: 'Optional',
    ratings: (count: number) => `The first rows bring ${counted(count, 'rating')} with them.`,
    parallel: 'Add pairs from text files',
    parallelHelp:
      'Each file has a sentence a line, and the lines of all files go together. A system is named after its file.',
    roles: {
      source: 'The sources',
      system: "A system's outputs",
      reference: 'References',
      context: 'Contexts',
    },
    needed: 'One file has to hold the sources, and at least one the outputs of a system.',
    add: 'Add',
  },
  ja: {
    title: (name) => `${name} からペアを追加`,
    fields: {
      source: '原文',
      candidate: '候補',
      id: 'ID',
      system: 'システム',
      reference: '参照文',
      context: '文脈',
    },
    systems: 'またはシステムごとの列',
    raters: '評価者ごとの列',
    question: '回答の対象となる質問',
    system: 'この候補を出力したシステム',
    optional: '任意',
    ratings: (count) => `先頭の行には ${formatCount(count)} 件の評価があり、一緒に読み込みます。`,
    parallel: 'テキストファイルからペアを追加',
    parallelHelp: '各ファイルは 1 行 1 文で、同じ行どうしが対応します。ファイル名がシステム名になります。',
    roles: { source: '原文', system: 'システムの出力', reference: '参照文', context: '文脈' },
    needed: '原文のファイルが 1 つと、システムの出力のファイルが 1 つ以上必要です。',
    add: '追加',
  },
})

export type AddedPairs = NonNullable<Outputs['pairs']['add']['output']>

interface Props {
  onAdded: (added: AddedPairs) => void
  onClose: () => void
}

const useAdding = (onAdded: Props['onAdded']) =>
  useJob(api.pairs.add.mutate, { onSuccess: onAdded, onError: () => {} })

export function AddTable({ path, onAdded, onClose }: Props & { path: string }) {
  const t = useMessages(messages)
  const me = useSummary()?.annotator
  const { data: found } = useQuery(trpc.pairs.layout.queryOptions({ path }))
  const fields = keysOf(t.fields).map((name) => ({
    name,
    label: t.fields[name],
    aliases: found?.mapping[name] ? [found.mapping[name]] : [],
    required: name === 'source',
  }))
  const table = useTablePreview(path, fields)
  const { mapping, options } = table
  const [chosen, setChosen] = useState<{ systems?: string[]; raters?: string[] }>({})
  const [{ system, question }, setNames] = useState({ system: '', question: '' })
  const systems = mapping.candidate ? [] : (chosen.systems ?? found?.systems ?? [])
  const raters = chosen.raters ?? found?.raters ?? []
  const free = table.query.data?.columns.filter((column) => !Object.values(mapping).includes(column)) ?? []
  const add = useAdding(onAdded)
  const start = () =>
    add.mutate({
      files: [path],
      ...options,
      ...Object.fromEntries(Object.entries(mapping).map(([field, column]) => [`${field}Column`, column])),
      systems: systems.length > 0 ? systems : undefined,
      raters: chosen.raters,
      system: system.trim() || undefined,
      question: question.trim() || undefined,
      usualAnnotator: me,
    })
  return (
    <Modal opened onClose={onClose} title={t.title(fileName(path))} size={920}>
      <Stack gap="sm">
        <TablePreview table={table} />
        {table.query.isSuccess && (
          <SimpleGrid cols={4} spacing="sm">
            {mapping.candidate ? (
              <MultiSelect
                label={t.raters}
                data={free}
                value={raters}
                onChange={(picked) => setChosen({ ...chosen, raters: picked })}
              />
            ) : (
              <MultiSelect
                label={t.systems}
                data={free}
                value={systems}
                onChange={(picked) => setChosen({ ...chosen, systems: picked })}
              />
            )}
            {mapping.candidate && raters.length > 0 && (
              <TextInput
                label={t.question}
                placeholder={t.optional}
                value={question}
                onChange={({ target }) => setNames({ system, question: target.value })}
              />
            )}
            {mapping.candidate && !mapping.system && (
              <TextInput
                label={t.system}
                placeholder={t.optional}
                value={system}
                onChange={({ target }) => setNames({ question, system: target.value })}
              />
            )}
          </SimpleGrid>
        )}
        {add.error && <ErrorAlert error={add.error} />}
        <Group justify="space-between">
          <Text size="sm">{found && found.ratings > 0 && !chosen.raters && t.ratings(found.ratings)}</Text>
          <Button
            disabled={!table.isReady || !(mapping.candidate || systems.length > 0)}
            loading={add.isPending}
            onClick={start}
          >
            {t.add}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}

type Role = keyof (typeof messages)['en']['roles']

const ROLE_NAMES: [Role, RegExp][] = [
  ['source', /(^|[^a-z])(source|src|orig|input|complex)|原文/i],
  ['reference', /(^|[^a-z])(ref|gold)|参照|正解/i],
  ['context', /context|文脈/i],
]

export function AddParallel({ paths, onAdded, onClose }: Props & { paths: string[] }) {
  const t = useMessages(messages)
  const [roles, setRoles] = useState(() =>
    paths.map((path) => ROLE_NAMES.find(([, name]) => name.test(fileName(path)))?.[0] ?? 'system'),
  )
  const withRole = (role: Role) => paths.filter((_, place) => roles[place] === role)
  const isReady =
    withRole('source').length === 1 && withRole('system').length > 0 && withRole('context').length < 2
  const add = useAdding(onAdded)
  return (
    <Modal opened onClose={onClose} title={t.parallel} size="lg">
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          {t.parallelHelp}
        </Text>
        {paths.map((path, place) => (
          <NativeSelect
            key={path}
            label={fileName(path)}
            data={optionsOf(t.roles)}
            value={roles[place]}
            onChange={({ target }) => {
              add.reset()
              setRoles(roles.with(place, target.value as Role))
            }}
          />
        ))}
        {add.error && <ErrorAlert error={add.error} />}
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">{!isReady && t.needed}</Text>
          <Button
            flex="none"
            disabled={!isReady}
            loading={add.isPending}
            onClick={() =>
              add.mutate({
                files: withRole('system'),
                source: withRole('source')[0],
                references: withRole('reference'),
                context: withRole('context')[0],
              })
            }
          >
            {t.add}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
