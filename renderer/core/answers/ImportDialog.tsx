import { Autocomplete, Badge, Button, Group, Modal, Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import type { ImportSummary, Ticket } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { fileName, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { keysOf } from '../../app/records'
import { useSummary } from '../../app/summary'
import { type Column, DataTable } from '../../components/DataTable'
import { ErrorAlert, Loading } from '../../components/Loaded'

const messages = defineMessages({
  en: {
    title: (file: string) => `Import ${file}`,
    people: 'People in the file',
    inFile: 'In the file',
    unnamed: 'No name',
    inProject: 'In the project',
    newcomer: 'new person',
    setAside: 'set aside',
    counts: { new: 'New', changed: 'Changed', older: 'Older', unchanged: 'The same' },
    help: 'Older answers are left out, because the project has newer ones. The import can be undone under All answers.',
    cancel: 'Cancel',
    save: 'Import',
  },
  ja: {
    title: (file) => `${file} の読み込み`,
    people: 'ファイル内の判定者',
    inFile: 'ファイル上の名前',
    unnamed: '名前なし',
    inProject: 'プロジェクトでの名前',
    newcomer: '新しい判定者',
    setAside: '集計から除外中',
    counts: { new: '新規', changed: '変更', older: '古い回答', unchanged: '変更なし' },
    help: '古い回答は、プロジェクトにより新しい回答があるため読み込みません。読み込みは「すべての回答」で取り消せます。',
    cancel: 'キャンセル',
    save: '読み込む',
  },
})

export interface ImportChoices {
  dryRun: boolean
  person: string[]
  usualAnnotator?: string
}

type Person = ImportSummary['people'][number]

interface Props<Output> {
  file: string
  start: (choices: ImportChoices) => Promise<Ticket<Output>>
  summaryOf: (output: Output) => ImportSummary
  /** What else the file would add. */
  describe?: (output: Output) => ReactNode
  onImported: (output: Output) => void
  onClose: () => void
}

/** Shows what a file's answers would change and whose they would be, before any is saved. */
export function ImportDialog<Output>({
  file,
  start,
  summaryOf,
  describe,
  onImported,
  onClose,
}: Props<Output>) {
  const t = useMessages(messages)
  const me = useSummary()?.annotator
  const known = useQuery(trpc.answers.annotators.queryOptions()).data ?? []
  // By the name in the file, which is empty for rows that have none.
  const [typed, setTyped] = useState<Record<string, string>>({})
  const named = Object.entries(typed).filter(([, name]) => name.trim() !== '')
  const choices = JSON.stringify({
    person: named.filter(([inFile]) => inFile !== '').map((pair) => pair.join('=')),
    usualAnnotator: named.find(([inFile]) => inFile === '')?.[1] ?? me,
  })
  const [settled] = useDebouncedValue(choices, 500)
  const run = (dryRun: boolean) => (json: string) => start({ ...(JSON.parse(json) as ImportChoices), dryRun })

  // The last preview stays on show while the next is made, so that the field being typed in stays too.
  const [shown, setShown] = useState<Output>()
  const preview = useJob(run(true), { onError: () => {} })
  const save = useJob(run(false), { onError: () => {}, onSuccess: onImported })
  const onChoice = useEffectEvent(() => preview.mutate(settled, { onSuccess: setShown }))
  useEffect(() => onChoice(), [settled])

  const columns: Column<Person>[] = [
    { id: 'inFile', title: t.inFile, render: ({ inFile }) => inFile ?? t.unnamed },
    {
      id: 'annotator',
      title: t.inProject,
      render: ({ inFile, annotator, isKnown, isSetAside }) => (
        <Group gap="xs" wrap="nowrap">
          <Autocomplete
            size="xs"
            aria-label={`${t.inProject}: ${inFile ?? t.unnamed}`}
            data={known}
            placeholder={annotator}
            value={typed[inFile ?? ''] ?? annotator}
            onChange={(name) => setTyped({ ...typed, [inFile ?? '']: name })}
            filter={({ options }) => options}
          />
          {!isKnown && <Badge flex="none">{t.newcomer}</Badge>}
          {isSetAside && (
            <Badge flex="none" color="gray">
              {t.setAside}
            </Badge>
          )}
        </Group>
      ),
    },
    ...keysOf(t.counts).map((id) => ({
      id,
      title: t.counts[id],
      numeric: true,
      render: (person: Person) => formatCount(person[id]),
    })),
  ]
  const error = save.error ?? preview.error
  const people = shown && summaryOf(shown).people
  return (
    <Modal opened size={820} title={t.title(fileName(file))} onClose={onClose} closeOnClickOutside={false}>
      <Stack gap="sm">
        {shown && describe?.(shown)}
        {people && people.length > 0 && (
          <>
            <DataTable label={t.people} columns={columns} rows={people} />
            <Text size="sm" c="dimmed">
              {t.help}
            </Text>
          </>
        )}
        {error ? <ErrorAlert error={error} /> : !shown && <Loading />}
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            {t.cancel}
          </Button>
          <Button
            disabled={!preview.isSuccess || preview.variables !== choices}
            loading={save.isPending}
            onClick={() => save.mutate(choices)}
          >
            {t.save}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
