import { Overlay, Paper, Text } from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { useEffect, useEffectEvent, useState } from 'react'
import { createProject } from '../app/commands'
import { fileName } from '../app/format'
import { useMessages } from '../app/language'
import { goTo, opening, showProject } from '../app/location'
import { Failure, notifyError } from '../app/notify'
import { pathsOf } from './choose'

/** Dropped text goes to this screen unless the one on show takes it. */
const TEXT_SCREEN = 'corpus'

interface Receiver {
  receive: (paths: string[]) => void
  takesProjects: boolean
}

let receiver: Receiver | undefined
/** Dropped paths, while the screen that will take them opens. */
let waiting: string[] | undefined

/** Hands the screen the files dropped on its window. Projects are opened instead, unless it takes them. */
export function useFileDrop(onDrop: (paths: string[]) => void, { takesProjects = false } = {}): void {
  const receive = useEffectEvent(onDrop)
  useEffect(() => {
    receiver = { receive: (paths) => receive(paths), takesProjects }
    if (waiting) receive(waiting)
    waiting = undefined
    return () => void (receiver = undefined)
  }, [takesProjects])
}

async function receiveDrop(files: File[]): Promise<void> {
  const project = files.find((file) => file.name.toLowerCase().endsWith('.mekiki'))
  if (project && !receiver?.takesProjects) {
    const path = window.desktop?.pathOf(project)
    if (path) return showProject(path)
    throw new Failure({
      en: 'Mekiki was not told where the dropped project is. Use “Open project” instead.',
      ja: 'ドロップしたプロジェクトの場所が分かりません。「プロジェクトを開く」から選んでください。',
    })
  }
  const paths = await pathsOf(files)
  if (receiver) return receiver.receive(paths)
  const current = opening.get().path
  const destination = current ?? (await createProject(fileName(paths[0]!).split('.')[0]))
  if (!destination) return
  waiting = paths
  if (current) goTo(TEXT_SCREEN)
  else showProject(destination, TEXT_SCREEN)
}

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
