import { Alert, Group, Text } from '@mantine/core'
import { IconTargetArrow } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'

const messages = defineMessages({
  en: {
    title: 'What is left to find',
    found: (wrong: number, checked: number) =>
      `${formatCount(wrong)} wrong in ${formatCount(checked)} checked.`,
  },
  ja: {
    title: '残っている誤り',
    found: (wrong, checked) => `点検した ${formatCount(checked)} 件のうち ${formatCount(wrong)} 件が誤り。`,
  },
})

export const useRemaining = (role: 'source' | 'target' | 'test', word: string | undefined) =>
  useQuery(trpc.training.checks.remaining.queryOptions({ role, word }))

/** How many wrong labels are probably left, as the answers so far suggest, and how far to trust the ranking. */
export function Remaining({
  remaining,
}: {
  remaining: Outputs['training']['checks']['remaining'] | undefined
}) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { outlook, summary, weakness, caution } = remaining ?? {}
  const sentences = [
    outlook?.checked && t.found(outlook.foundWrong, outlook.checked),
    summary && localize(summary),
  ]
  return (
    <>
      {[weakness, caution].map(
        (note) =>
          note && (
            <Alert key={note.en} role="note" color="yellow" py={4} px="xs">
              {localize(note)}
            </Alert>
          ),
      )}
      {(!remaining || sentences.some(Boolean)) && (
        <Group gap="xs" wrap="nowrap" mih={22} role="group" aria-label={t.title} className="figures">
          <IconTargetArrow size={16} color="var(--mantine-color-dimmed)" style={{ flex: 'none' }} />
          <Text size="sm">{sentences.filter(Boolean).join(' ')}</Text>
        </Group>
      )}
    </>
  )
}
