import { Button, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconBulb } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ParaphraseItem } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { type Column, DataTable } from '../../../components/DataTable'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Figure, Stat } from '../../../components/Stat'
import { ReviewDialog } from '../../../core/review/ReviewDialog'
import { shared } from './parts'

type Row = Outputs['lightVerbs']['lexicon']['rules']['patterns'][number]

const TYPES = ['Any', 'Class', 'Instance'] as const

const messages = defineMessages({
  en: {
    table: 'Induced rules',
    type: 'Type',
    typeOf: (pattern: string) => `Type of ${pattern}`,
    induced: 'As induced',
    chosen: (type: string) => `${type} (chosen)`,
    rules: 'Forms and their nouns (choose one to change its answer)',
    nouns: 'Nouns',
    more: 'Show all',
    less: 'Show fewer',
    patternsOf: (type: string) => `${type} patterns`,
    meanings: {
      Any: 'One form for any noun',
      Class: 'The form of the most similar noun',
      Instance: 'One form for the listed nouns only',
    },
    noVerb: 'Nouns that cannot be made verbs',
    emptyTitle: 'No rules yet',
    emptyText: 'Rules are induced from your answers as they arrive. Test samples are left out.',
    judge: 'Start judging',
  },
  ja: {
    table: '判定から得た規則',
    type: '種類',
    typeOf: (pattern) => `「${pattern}」の種類`,
    induced: '自動',
    chosen: (type) => `${type}（指定）`,
    rules: '形式とその名詞（選ぶと回答を直せます）',
    nouns: '名詞数',
    more: 'すべて表示',
    less: '折りたたむ',
    patternsOf: (type) => `${type} のパターン`,
    meanings: {
      Any: 'どの名詞でも同じ形式',
      Class: '最も似た名詞と同じ形式',
      Instance: '挙げた名詞だけがその形式',
    },
    noVerb: '動詞にできない名詞',
    emptyTitle: '規則はまだありません',
    emptyText: '回答するたびに、規則がここに作られます。テストサンプルの回答は使いません。',
    judge: '判定を始める',
  },
})

function TypeChoice({ pattern, type, isChosen }: Row) {
  const t = useMessages(messages)
  const choose = useMutation(trpc.lightVerbs.lexicon.setRuleType.mutationOptions())
  return (
    <NativeSelect
      size="xs"
      aria-label={t.typeOf(pattern)}
      value={isChosen ? type : ''}
      data={[
        { value: '', label: isChosen ? t.induced : type },
        ...TYPES.map((value) => ({ value, label: t.chosen(value) })),
      ]}
      onChange={({ target }) =>
        choose.mutate({ pattern, type: TYPES.find((each) => each === target.value) ?? 'induced' })
      }
    />
  )
}

const NOUNS_SHOWN = 12

function NounsOf({
  label,
  items,
  onOpen,
}: {
  label: string
  items: ParaphraseItem[]
  onOpen: (item: ParaphraseItem) => void
}) {
  const t = useMessages(messages)
  const [showsAll, setShowsAll] = useState(false)
  return (
    <Group gap={8} fz="sm" style={{ rowGap: 0 }}>
      <Text span size="sm" fw={600}>
        {label}
      </Text>
      {items.slice(0, showsAll ? undefined : NOUNS_SHOWN).map((item, at) => (
        <Figure key={at} onOpen={() => onOpen(item)}>
          <span lang="ja">{item.n}</span>
        </Figure>
      ))}
      {items.length > NOUNS_SHOWN && (
        <Button size="compact-xs" variant="subtle" color="gray" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t.less : t.more}
        </Button>
      )}
    </Group>
  )
}

/** Where a candidate has no form, the card of this one says so and can take that back. */
const PLAIN_FORM = 'する'

export function InducedRules() {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const induced = useQuery(trpc.lightVerbs.lexicon.rules.queryOptions())
  const [opened, open] = useState<ParaphraseItem>()
  const columns: Column<Row>[] = [
    { id: 'pattern', title: t.pattern, value: (row) => row.pattern, width: 150 },
    {
      id: 'type',
      title: t.type,
      value: (row) => row.type,
      render: (row) => <TypeChoice {...row} />,
      width: 170,
    },
    {
      id: 'rules',
      title: t.rules,
      value: (row) => row.rules.map(({ form, nouns }) => `${form} ${nouns.join(' ')}`).join(' '),
      render: (row) =>
        row.rules.map(({ form, nouns }) => (
          <NounsOf
            key={form}
            label={form === 'NG' ? t.noForm : form}
            items={nouns.map((n) => ({ n, c: row.c, v: row.v, form: form === 'NG' ? PLAIN_FORM : form }))}
            onOpen={open}
          />
        )),
    },
    { id: 'nouns', title: t.nouns, value: (row) => row.nouns, numeric: true, width: 90 },
  ]
  return (
    <Loaded query={induced}>
      {({ patterns, withNoVerb }) =>
        patterns.length + withNoVerb.length === 0 ? (
          <Empty icon={IconBulb} title={t.emptyTitle} description={t.emptyText}>
            <Button component="a" href={screenLink('judge')}>
              {t.judge}
            </Button>
          </Empty>
        ) : (
          <Stack>
            <SimpleGrid cols={3}>
              {TYPES.map((type) => (
                <Stat
                  key={type}
                  label={t.patternsOf(type)}
                  value={formatCount(patterns.filter((row) => row.type === type).length)}
                  note={t.meanings[type]}
                />
              ))}
            </SimpleGrid>
            {withNoVerb.length > 0 && (
              <NounsOf
                label={t.noVerb}
                items={withNoVerb.map((candidate) => ({ ...candidate, form: PLAIN_FORM }))}
                onOpen={open}
              />
            )}
            <DataTable
              label={t.table}
              columns={columns}
              rows={patterns.toSorted((a, b) => b.nouns - a.nouns)}
              search
              pageSize={10}
            />
            {opened && (
              <ReviewDialog
                item={{ kind: 'paraphrase', key: [opened.c, opened.v, opened.n, opened.form].join('\t') }}
                onClose={() => open(undefined)}
              />
            )}
          </Stack>
        )
      }
    </Loaded>
  )
}
