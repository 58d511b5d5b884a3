import { Alert, Button, Group, Modal, NativeSelect, Stack, TagsInput, TextInput, Text } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { handler, notify } from '../../../app/notify'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { useTableView } from '../../../components/table-view'
import { OriginMark, shared, TABLE_HEIGHT } from './parts'

type Row = Outputs['lightVerbs']['lexicon']['nouns']['rows'][number]
type Draft = Pick<Row, 'noun' | 'verb' | 'classes'> & Partial<Pick<Row, 'origin'>>

const messages = defineMessages({
  en: {
    table: 'Action nouns',
    noun: 'Noun',
    verb: 'Verb',
    verbHelp: 'In its dictionary form. Leave it empty if the noun is not an action noun.',
    classes: 'Classes',
    classesHelp: 'A pattern’s rules can name these. Type a new name to start a class.',
    inClass: 'Class',
    anyClass: 'All classes',
    add: 'Add a noun',
    listed: (noun: string, verb: string) => `${noun} is already listed, with the verb ${verb}.`,
    edit: (noun: string) => `Edit ${noun}`,
    reset: 'Restore as shipped',
    remove: 'Remove the noun',
  },
  ja: {
    table: '動作性名詞',
    noun: '名詞',
    verb: '動詞',
    verbHelp: '終止形で書きます。動作性名詞でなければ空にしてください。',
    classes: 'クラス',
    classesHelp: 'パターンの規則から参照できます。新しい名前を入力するとクラスが作られます。',
    inClass: 'クラス',
    anyClass: 'すべてのクラス',
    add: '名詞を追加',
    listed: (noun, verb) => `「${noun}」は登録済みです（動詞: ${verb}）。`,
    edit: (noun) => `「${noun}」を編集`,
    reset: '同梱の内容に戻す',
    remove: '名詞を削除',
  },
})

function NounEditor({
  initial,
  classNames,
  onEdit,
  onClose,
}: {
  initial: Draft
  classNames: string[]
  onEdit: (row: Row) => void
  onClose: () => void
}) {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const [draft, setDraft] = useState(initial)
  const isNew = initial.noun === ''
  const save = useMutation(
    trpc.lightVerbs.lexicon.saveNoun.mutationOptions({ onSuccess: () => notify(t.saved(draft.noun)) }),
  )
  const reset = useMutation(trpc.lightVerbs.lexicon.resetNoun.mutationOptions({ onSuccess: onClose }))
  const [listed, setListed] = useState<Row | null>(null)
  const submit = handler(async (event: React.SubmitEvent) => {
    event.preventDefault()
    const found = isNew ? await api.lightVerbs.lexicon.noun.query({ noun: draft.noun }) : null
    if (found?.verb) return setListed(found)
    // Classes that were not touched are not sent, so a noun goes on following the others of its verb.
    const classes = draft.classes === initial.classes ? undefined : draft.classes
    save.mutate({ noun: draft.noun, verb: draft.verb?.trim() || null, classes }, { onSuccess: onClose })
  })
  return (
    <Modal
      opened
      onClose={onClose}
      closeOnClickOutside={draft === initial}
      title={isNew ? t.add : initial.noun}
    >
      <form onSubmit={submit}>
        <Stack gap="sm">
          {isNew && (
            <TextInput
              label={t.noun}
              required
              data-autofocus
              value={draft.noun}
              onChange={({ target }) => setDraft({ ...draft, noun: target.value })}
            />
          )}
          <TextInput
            label={t.verb}
            description={t.verbHelp}
            required={isNew}
            data-autofocus={isNew ? undefined : true}
            value={draft.verb ?? ''}
            onChange={({ target }) => setDraft({ ...draft, verb: target.value })}
          />
          <TagsInput
            label={t.classes}
            description={t.classesHelp}
            data={classNames}
            openOnFocus={false}
            value={draft.classes}
            onChange={(classes) => setDraft({ ...draft, classes })}
          />
          {listed && (
            <Alert color="yellow">
              <Text size="sm" mb="xs">
                {t.listed(listed.noun, listed.verb!)}
              </Text>
              <Button size="xs" variant="default" onClick={() => onEdit(listed)}>
                {t.edit(listed.noun)}
              </Button>
            </Alert>
          )}
          <Group justify="flex-end" gap="xs">
            {initial.origin && initial.origin !== 'shipped' && (
              <Button variant="default" mr="auto" onClick={() => reset.mutate({ noun: initial.noun })}>
                {initial.origin === 'added' ? t.remove : t.reset}
              </Button>
            )}
            <Button variant="default" onClick={onClose}>
              {t.cancel}
            </Button>
            <Button type="submit" loading={save.isPending}>
              {t.save}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}

export function Nouns() {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const table = useTableView<'noun' | 'verb' | 'count' | 'origin'>('count', { descending: true })
  const [inClass, setInClass] = useState('')
  const [edited, setEdited] = useState<Draft>()
  const nouns = useQuery(
    trpc.lightVerbs.lexicon.nouns.queryOptions({ ...table.view, inClass: inClass || null }),
  )
  const classes = useQuery(trpc.lightVerbs.lexicon.classes.queryOptions()).data ?? []
  const columns: Column<Row>[] = [
    { id: 'noun', title: t.noun, value: (row) => row.noun, width: 200 },
    { id: 'verb', title: t.verb, value: (row) => row.verb ?? '–', width: 220 },
    { id: 'classes', title: t.classes, render: (row) => row.classes.join('、') },
    { id: 'count', title: t.count, value: (row) => row.count, numeric: true, width: 120 },
    {
      id: 'origin',
      title: t.origin,
      value: (row) => row.origin,
      render: (row) => <OriginMark {...row} />,
      width: 110,
    },
  ]
  const toolbar = (
    <>
      <NativeSelect
        aria-label={t.inClass}
        value={inClass}
        data={[
          { value: '', label: t.anyClass },
          ...classes.map(({ name, typical }) => ({ value: name, label: `${name}: ${typical.join(' ')} …` })),
        ]}
        onChange={({ target }) => {
          setInClass(target.value)
          table.change({})
        }}
      />
      <Button
        variant="default"
        ml="auto"
        leftSection={<IconPlus size={16} />}
        onClick={() => setEdited({ noun: '', verb: '', classes: [] })}
      >
        {t.add}
      </Button>
    </>
  )
  return (
    <>
      <Loaded query={nouns}>
        {({ rows, total }) => (
          <DataTable
            label={t.table}
            columns={columns}
            rows={rows}
            paged={{ ...table, total }}
            search
            toolbar={toolbar}
            maxHeight={TABLE_HEIGHT}
            onOpen={setEdited}
          />
        )}
      </Loaded>
      {edited && (
        <NounEditor
          key={edited.noun}
          initial={edited}
          onEdit={setEdited}
          classNames={classes.map(({ name }) => name)}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  )
}
