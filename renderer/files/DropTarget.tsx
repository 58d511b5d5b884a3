import { Overlay, Paper, Text } from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { useState } from 'react'
import { useMessages } from '../app/language'
import { notifyError } from '../app/notify'
import { receiveDrop } from './drop'

const messages = {
  en: { over: 'Drop to add', reading: 'Reading…' },
  ja: { over: 'ドロップして追加', reading: '読み込み中…' },
}

/** Makes the whole window a place to drop files. */
export function DropTarget() {
  const t = useMessages(messages)
  const [state, setState] = useState<'over' | 'reading'>()
  useWindowEvent('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setState('over')
  })
  useWindowEvent('dragleave', (event) => event.relatedTarget === null && setState(undefined))
  useWindowEvent('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])]
    if (files.length === 0) return setState(undefined)
    event.preventDefault()
    setState('reading')
    receiveDrop(files)
      .catch(notifyError)
      .finally(() => setState(undefined))
  })
  if (!state) return null
  return (
    <Overlay fixed center backgroundOpacity={0.35} zIndex={220} style={{ pointerEvents: 'none' }}>
      <Paper p="xl" shadow="md">
        <Text size="xl">{t[state]}</Text>
      </Paper>
    </Overlay>
  )
}
