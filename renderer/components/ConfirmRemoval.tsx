import { Button, Group, Modal, Text } from '@mantine/core'
import { defineMessages, useMessages } from '../app/language'

const messages = defineMessages({
  en: { cancel: 'Cancel', remove: 'Remove' },
  ja: { cancel: 'キャンセル', remove: '削除' },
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
