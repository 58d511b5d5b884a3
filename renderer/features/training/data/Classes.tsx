import { Table, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount, formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { CHART_COLORS } from '../../../components/Chart'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { WordSelect } from '../WordSelect'
import { terms } from '../terms'

const messages = defineMessages({
  en: {
    title: 'Classes by domain',
    description: 'Each label’s share of a domain’s labelled instances. The test set is not counted.',
    hidden: (count: number) => `Smaller domains not shown: ${count}`,
  },
  ja: {
    title: 'ドメインごとのクラス',
    description: 'ラベル付き事例に占める各ラベルの割合です。テストセットは含みません。',
    hidden: (count) => `小さいドメイン ${count} 個は省略しています`,
  },
})

const ROLE_COLORS = { source: CHART_COLORS[0], target: CHART_COLORS[1], unused: CHART_COLORS[4] }

type Counts = Outputs['training']['data']['classes']

function Share({
  of,
  count,
  word,
  label,
}: {
  of: Counts['domains'][number]
  count: number
  word: string
  label: string
}) {
  const { domain, role, labelled } = of
  if (count === 0) return <div style={{ paddingInline: 4 }}>0</div>
  const bar = `color-mix(in srgb, ${ROLE_COLORS[role]} 24%, transparent) ${(100 * count) / labelled}%`
  return (
    <div style={{ paddingInline: 4, background: `linear-gradient(to right, ${bar}, transparent 0)` }}>
      <Figure onOpen={() => goTo('review', { tab: 'table', word, domain, label, role })}>
        {formatCount(count)}
      </Figure>{' '}
      <Text span size="xs">
        ({formatPercent(count / labelled)})
      </Text>
    </div>
  )
}

function ClassTable({ labels, domains, hidden, word }: Counts & { word: string }) {
  const names = useMessages(terms)
  const t = useMessages(messages)
  const row = (title: string, cellOf: (domain: Counts['domains'][number]) => ReactNode) => (
    <Table.Tr key={title}>
      <Table.Th scope="row" fw={400}>
        {title}
      </Table.Th>
      {domains.map((domain, at) => (
        <Table.Td key={at}>{cellOf(domain)}</Table.Td>
      ))}
    </Table.Tr>
  )
  return (
    <div tabIndex={0} style={{ overflow: 'auto', maxHeight: 290 }}>
      <Table aria-label={t.title} stickyHeader verticalSpacing={5} style={{ whiteSpace: 'nowrap' }}>
        {hidden > 0 && <Table.Caption>{t.hidden(hidden)}</Table.Caption>}
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={1}>{names.label}</Table.Th>
            {domains.map(({ domain, role }, at) => (
              <Table.Th key={at} w={`${100 / domains.length}%`}>
                {domain || names.noDomain}
                <Text size="xs" c="dimmed">
                  {names.roles[role]}
                </Text>
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {labels.map((label, at) =>
            row(label, (domain) => (
              <Share of={domain} count={domain.counts[at]!} word={word} label={label} />
            )),
          )}
          {domains.some(({ unlabelled }) => unlabelled > 0) &&
            row(names.noLabel, ({ unlabelled }) => (
              <div style={{ paddingInline: 4 }}>{formatCount(unlabelled)}</div>
            ))}
        </Table.Tbody>
      </Table>
    </div>
  )
}

export interface WordProps {
  words: string[]
  word: string | undefined
  onWord: (word: string | undefined) => void
}

/** Labels compare only within a word, so this always shows one. */
export function Classes({ words, word = words[0]!, onWord }: WordProps) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.data.classes.queryOptions({ word }))
  return (
    <Panel
      title={t.title}
      description={t.description}
      actions={<WordSelect words={words} value={word} onChange={onWord} />}
    >
      <Loaded query={query}>{(counts) => <ClassTable {...counts} word={word} />}</Loaded>
    </Panel>
  )
}
