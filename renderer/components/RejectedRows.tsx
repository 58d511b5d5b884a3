import { Alert, Text } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { RejectedRow } from '../../main/hosts/api/types'
import { counted, formatCount } from '../app/format'
import { defineMessages, useLocalize, useMessages } from '../app/language'

const messages = defineMessages({
  en: {
    title: (count: number) => `${counted(count, 'row')} left out`,
    line: (line: number) => `Line ${line}`,
    dismiss: 'Dismiss',
    more: (count: string) => `and ${count} more`,
  },
  ja: {
    title: (count) => `読み込めない行が ${formatCount(count)} 行あります`,
    line: (line) => `${line} 行目`,
    dismiss: '閉じる',
    more: (count) => `ほか ${count} 行`,
  },
})

const MOST_LISTED = 1000

interface Props {
  rejected: readonly RejectedRow[]
  /** If `rejected` is only the first of them. */
  total?: number
  file?: string
  /** Where the notice stays until it is dismissed. */
  onClose?: () => void
}

/** The rows of a file that could not be read, each with its line and cause. Nothing if there are none. */
export function RejectedRows({ rejected, total = rejected.length, file, onClose }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  if (total === 0) return null
  const listed = rejected.slice(0, MOST_LISTED)
  return (
    <Alert
      color="yellow"
      p="xs"
      icon={<IconAlertTriangle />}
      withCloseButton={onClose !== undefined}
      closeButtonLabel={t.dismiss}
      onClose={onClose}
    >
      <Text size="sm" fw={600}>
        {file ? `${file}: ${t.title(total)}` : t.title(total)}
      </Text>
      <div tabIndex={0} style={{ maxHeight: 88, overflow: 'auto' }}>
        {listed.map(({ line, cause }) => (
          <Text key={line} size="xs">{`${t.line(line)}: ${localize(cause)}`}</Text>
        ))}
        {total > listed.length && <Text size="xs">{t.more(formatCount(total - listed.length))}</Text>}
      </div>
    </Alert>
  )
}
