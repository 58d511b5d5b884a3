import { ActionIcon, Button, Group, TextInput } from '@mantine/core'
import { IconPlus, IconTrash } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../../app/api'
import { useDraft } from '../../../app/draft'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { OriginMark, shared, TABLE_HEIGHT } from './parts'

type Row = Outputs['lightVerbs']['lexicon']['forms'][number]

const messages = defineMessages({
  en: {
    table: 'Forms',
    form: 'Form',
    gloss: 'Meaning',
    example: 'With 誘う',
    name: 'New form',
    placeholder: 'New form: してみる, すぐに+する',
    add: 'Add',
    remove: (form: string) => `Remove ${form}`,
  },
  ja: {
    table: '形式',
    form: '形式',
    gloss: '意味',
    example: '「誘う」の場合',
    name: '新しい形式',
    placeholder: '新しい形式（例: してみる、すぐに+する）',
    add: '追加',
    remove: (form) => `「${form}」を削除`,
  },
})

function NewForm() {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const [draft, setDraft, discard] = useDraft('new form', { form: '', gloss: '' })
  const add = useMutation(
    trpc.lightVerbs.lexicon.addForm.mutationOptions({ onSuccess: (_, { form }) => notify(t.saved(form)) }),
  )
  const submit = (event: React.SubmitEvent) => {
    event.preventDefault()
    add.mutate(draft, { onSuccess: discard })
  }
  return (
    <form onSubmit={submit}>
      <Group gap="xs">
        <TextInput
          w={320}
          aria-label={t.name}
          placeholder={t.placeholder}
          value={draft.form}
          onChange={({ target }) => setDraft({ ...draft, form: target.value })}
        />
        <TextInput
          aria-label={t.gloss}
          placeholder={t.gloss}
          value={draft.gloss}
          onChange={({ target }) => setDraft({ ...draft, gloss: target.value })}
        />
        <Button
          type="submit"
          variant="default"
          leftSection={<IconPlus size={16} />}
          disabled={!draft.form.trim()}
        >
          {t.add}
        </Button>
      </Group>
    </form>
  )
}

export function Forms() {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const localize = useLocalize()
  const forms = useQuery(trpc.lightVerbs.lexicon.forms.queryOptions())
  const remove = useMutation(trpc.lightVerbs.lexicon.removeForm.mutationOptions())
  const origin = ({ form, isAdded }: Row) => (
    <Group gap="xs" wrap="nowrap">
      <OriginMark origin={isAdded ? 'added' : 'shipped'} />
      {isAdded && (
        <ActionIcon
          size="sm"
          variant="subtle"
          color="gray"
          aria-label={t.remove(form)}
          onClick={() => remove.mutate({ form })}
        >
          <IconTrash size={14} />
        </ActionIcon>
      )}
    </Group>
  )
  const columns: Column<Row>[] = [
    { id: 'form', title: t.form, value: (row) => row.form },
    { id: 'gloss', title: t.gloss, value: (row) => localize(row.gloss) },
    { id: 'example', title: t.example, value: (row) => row.example },
    { id: 'origin', title: t.origin, render: origin, width: 130 },
  ]
  return (
    <Loaded query={forms}>
      {(rows) => (
        <DataTable
          label={t.table}
          columns={columns}
          rows={rows.toSorted((a, b) => Number(b.isAdded) - Number(a.isAdded))}
          toolbar={<NewForm />}
          maxHeight={TABLE_HEIGHT}
        />
      )}
    </Loaded>
  )
}
