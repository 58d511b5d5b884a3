import { Button, Group, Modal, Text } from '@mantine/core'
import { defineMessages, useMessages } from '../app/language'
import type { Column } from './DataTable'

const messages = defineMessages({
  en: { cancel: 'Cancel', remove: 'Remove', removeNamed: (name: string) => `Remove ${name}` },
  ja: { cancel: 'キャンセル', remove: '削除', removeNamed: (name) => `${name} を削除` },
})

interface Props {
  title: string
  /** What goes, and what stays. */
  children: string
  /** The button's words, for something else that cannot be undone. */
  action?: string
  isRemoving?: boolean
  onRemove: () => void
  onClose: () => void
}

export function ConfirmRemoval({ title, children, action, isRemoving, onRemove, onClose }: Props) {
  const t = useMessages(messages)
  return (
    <Modal opened title={title} onClose={onClose}>
      <Text size="sm">{children}</Text>
      <Group justify="flex-end" mt="md">
        <Button variant="default" data-autofocus onClick={onClose}>
          {t.cancel}
        </Button>
        <Button color="red.9" loading={isRemoving} onClick={onRemove}>
          {action ?? t.remove}
        </Button>
      </Group>
    </Modal>
  )
}

/** A table's last column, whose button asks to remove the row. */
export function useRemoveColumn<Row extends { name: string }>(onAsk: (row: Row) => void): Column<Row> {
  const t = useMessages(messages)
  return {
    id: 'remove',
    title: t.remove,
    numeric: true,
    render: (row) => (
      <Button
        size="compact-xs"
        variant="subtle"
        color="gray"
        aria-label={t.removeNamed(row.name)}
        onClick={() => onAsk(row)}
      >
        {t.remove}
      </Button>
    ),
  }
}
