import { Button, Group, Text, TextInput } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { trpc } from '../../../app/api'
import { useDraft } from '../../../app/draft'
import { defineMessages, useMessages } from '../../../app/language'
import { useParameter } from '../../../app/location'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { PatternEditor } from './PatternEditor'
import { FormList, OriginMark, type PatternRow, shared, TABLE_HEIGHT } from './parts'

const messages = defineMessages({
  en: {
    table: 'Patterns',
    forms: 'Usual forms (? is arguable)',
    rules: 'Rules for particular nouns',
    open: 'not known yet',
    name: 'New pattern',
    placeholder: 'New pattern, such as を放つ',
    add: 'Add',
  },
  ja: {
    table: 'パターン',
    forms: '通常の形式（? は判断が分かれるもの）',
    rules: '名詞別の規則',
    open: '未定',
    name: '新しいパターン',
    placeholder: '新しいパターン（例: を放つ）',
    add: '追加',
  },
})

function NewPattern({ onAdded }: { onAdded: (pattern: string) => void }) {
  const t = useMessages(messages)
  const [pattern, setPattern, discard] = useDraft('new pattern', '')
  const create = useMutation(trpc.lightVerbs.lexicon.createPattern.mutationOptions({ onSuccess: onAdded }))
  const submit = (event: React.SubmitEvent) => {
    event.preventDefault()
    create.mutate({ pattern }, { onSuccess: discard })
  }
  return (
    <form onSubmit={submit} style={{ marginLeft: 'auto' }}>
      <Group gap="xs">
        <TextInput
          w={240}
          aria-label={t.name}
          placeholder={t.placeholder}
          value={pattern}
          onChange={(event) => setPattern(event.target.value)}
        />
        <Button
          type="submit"
          variant="default"
          leftSection={<IconPlus size={16} />}
          disabled={!pattern.trim()}
        >
          {t.add}
        </Button>
      </Group>
    </form>
  )
}

export function Patterns() {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const patterns = useQuery(trpc.lightVerbs.lexicon.patterns.queryOptions())
  const [opened, setOpened] = useParameter('pattern', '')
  const columns: Column<PatternRow>[] = [
    { id: 'pattern', title: t.pattern, value: (row) => row.pattern, width: 170 },
    {
      id: 'forms',
      title: t.forms,
      value: (row) => row.forms.join(' '),
      render: (row) =>
        row.isOpen ? (
          <Text size="xs" c="dimmed">
            {t.open}
          </Text>
        ) : (
          <FormList {...row} />
        ),
    },
    { id: 'rules', title: t.rules, value: (row) => row.rules.length, numeric: true, width: 190 },
    { id: 'count', title: t.count, value: (row) => row.count, numeric: true, width: 120 },
    {
      id: 'origin',
      title: t.origin,
      value: (row) => t.origins[row.origin],
      render: (row) => <OriginMark {...row} />,
      width: 110,
    },
  ]
  return (
    <Loaded query={patterns}>
      {(rows) => {
        const row = rows.find(({ pattern }) => pattern === opened)
        return (
          <>
            <DataTable
              label={t.table}
              columns={columns}
              rows={rows}
              search
              maxHeight={TABLE_HEIGHT}
              toolbar={<NewPattern onAdded={setOpened} />}
              onOpen={({ pattern }) => setOpened(pattern)}
            />
            {row && <PatternEditor key={row.pattern} row={row} onClose={() => setOpened(null)} />}
          </>
        )
      }}
    </Loaded>
  )
}
