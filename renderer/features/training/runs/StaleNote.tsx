import { Alert } from '@mantine/core'
import { IconClockExclamation } from '@tabler/icons-react'
import { useMessages } from '../../../app/language'
import { runNames } from './names'

export function StaleNote() {
  const t = useMessages(runNames)
  return (
    <Alert color="yellow" p="xs" icon={<IconClockExclamation />}>
      <b>{t.stale}</b> {t.staleHelp}
    </Alert>
  )
}
