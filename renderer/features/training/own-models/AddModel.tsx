import { Autocomplete, Button, Group, Modal, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../../app/api'
import { counted, fileName, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { ErrorAlert, Loaded } from '../../../components/Loaded'
import { TablePreview } from '../../../components/TablePreview'
import { useTablePreview } from '../../../components/table-preview'
import { Advanced, type Choices, Contents, type Inspected } from './ModelChoices'

const messages = defineMessages({
  en: {
    title: (name: string) => `Add a model from ${name}`,
    id: 'Id',
    byOrder: 'With no id, the rows are matched to the instances by their order.',
    name: 'Name of the model',
    nameHelp: 'Files with the same name here make up one model.',
    add: 'Add',
    added: (name: string, count: number) => `Added ${counted(count, 'row')} to ${name}.`,
  },
  ja: {
    title: (name) => `${name} からモデルを追加`,
    id: 'ID',
    byOrder: 'ID がないため、行を順序で事例に対応付けます。',
    name: 'モデルの名前',
    nameHelp: '同じ名前を付けたファイルは、1 つのモデルになります。',
    add: '追加',
    added: (name, count) => `${name} に ${formatCount(count)} 行を追加しました。`,
  },
})

export type AddedModel = NonNullable<Outputs['training']['ownModels']['add']['output']>

interface Props {
  path: string
  onAdded: (model: AddedModel) => void
}

interface FormProps extends Props {
  found: Inspected
  /** How a table is read. */
  reading?: Choices
}

function Form({ path, found, reading, onAdded }: FormProps) {
  const t = useMessages(messages)
  const models = useQuery(trpc.training.ownModels.list.queryOptions()).data ?? []
  const [changes, setChanges] = useState<Choices>({})
  const choices = { name: found.name, holds: found.array?.holds, ...found.table?.guessed, ...changes }
  const add = useJob(api.training.ownModels.add.mutate, {
    onSuccess(model) {
      notify(t.added(model.name, model.rows))
      onAdded(model)
    },
    // It is shown below, beside what mends it.
    onError: () => {},
  })
  const parts = { found, choices, onChange: (change: Choices) => setChanges({ ...changes, ...change }) }
  const hasContents = Object.entries(choices).some(
    ([field, value]) => /^holds$|Prefix$|Column$/.test(field) && value !== undefined,
  )
  return (
    <>
      <Contents {...parts} />
      {add.error && <ErrorAlert error={add.error} />}
      <Advanced {...parts} isNeeded={add.isError} />
      <Group align="flex-end">
        <Autocomplete
          label={t.name}
          description={t.nameHelp}
          maxLength={100}
          data={models.map(({ name }) => name)}
          filter={({ options }) => options}
          value={choices.name}
          onChange={(name) => parts.onChange({ name })}
        />
        <Button
          ml="auto"
          disabled={!hasContents || !choices.name?.trim()}
          loading={add.isPending}
          onClick={() => add.mutate({ file: path, ...reading, ...choices })}
        >
          {t.add}
        </Button>
      </Group>
    </>
  )
}

const useInspection = (file: string, options = {}) =>
  useQuery(
    trpc.training.ownModels.inspect.queryOptions({ file, ...options }, { staleTime: 'static', gcTime: 0 }),
  )

function FromTable(props: Props) {
  const t = useMessages(messages)
  const table = useTablePreview(props.path, [{ name: 'id', label: t.id, aliases: ['番号'] }])
  const { data: found } = useInspection(props.path, table.options)
  const { id } = table.mapping
  return (
    <>
      <TablePreview table={table} />
      {table.isReady && !id && <Text size="sm">{t.byOrder}</Text>}
      {found && (
        <Form
          {...props}
          found={found}
          reading={{ ...table.options, ...(id ? { idColumn: id } : { byOrder: true }) }}
        />
      )}
    </>
  )
}

/** Shows what a file seems to hold, and why it is refused if it is. */
export function AddModel({ onClose, ...props }: Props & { onClose: () => void }) {
  const t = useMessages(messages)
  const query = useInspection(props.path)
  return (
    <Modal opened onClose={onClose} title={t.title(fileName(props.path))} size={920}>
      <Stack gap="sm">
        <Loaded query={query}>
          {(found) => (found.array ? <Form {...props} found={found} /> : <FromTable {...props} />)}
        </Loaded>
      </Stack>
    </Modal>
  )
}
