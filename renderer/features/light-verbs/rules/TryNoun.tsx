import { Stack, Table, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { trpc } from '../../../app/api'
import { formatPercent } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { Loaded } from '../../../components/Loaded'

const messages = defineMessages({
  en: {
    label: 'Try a noun',
    description: 'By the saved rules and your answers',
    yes: 'synonymous',
    no: 'not synonymous',
  },
  ja: {
    label: '名詞で試す',
    description: '保存済みの規則と回答にもとづく結果です',
    yes: '同義',
    no: '同義でない',
  },
})

export function TryNoun({ pattern }: { pattern: string }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [noun, setNoun] = useState('')
  const enabled = noun.trim() !== ''
  const verdicts = useQuery(trpc.lightVerbs.lexicon.tryNoun.queryOptions({ pattern, noun }, { enabled }))
  return (
    <Stack gap="xs">
      <TextInput
        size="xs"
        maw={340}
        label={t.label}
        description={t.description}
        placeholder="感激"
        maxLength={40}
        value={noun}
        onChange={(event) => setNoun(event.target.value)}
      />
      {enabled && (
        <Loaded query={verdicts}>
          {(rows) => (
            <Table aria-label={t.label} fz="xs" verticalSpacing={3}>
              <Table.Tbody>
                {rows.map(({ form, phrase, score, synonymous, reason }) => (
                  <Table.Tr key={form} c={synonymous ? undefined : 'dimmed'}>
                    <Table.Td lang="ja" fw={synonymous ? 600 : undefined}>
                      {phrase}
                    </Table.Td>
                    <Table.Td>{synonymous ? t.yes : t.no}</Table.Td>
                    <Table.Td ta="right">{formatPercent(score)}</Table.Td>
                    <Table.Td>{localize(reason)}</Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
      )}
    </Stack>
  )
}
