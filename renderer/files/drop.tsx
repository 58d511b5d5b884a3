import { Overlay, Paper, Text } from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { useEffect, useEffectEvent, useState } from 'react'
import type { WorkflowName } from '../../main/hosts/api/types'
import { api } from '../app/api'
import { createProject } from '../app/commands'
import { fileName } from '../app/format'
import { useMessages } from '../app/language'
import { goTo, opening, showProject } from '../app/location'
import { Failure, notifyError } from '../app/notify'
import { WORKFLOWS } from '../app/workflows'
import { pathsOf } from './choose'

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
  const workflow = await api.workflows.recognise.query({ paths })
  if (workflow) return startWorkflow(workflow, paths)
  throw new Failure({
    en: 'Mekiki cannot tell what this file is for. Choose a job first, and then the file.',
    ja: 'このファイルの用途を判別できません。先に作業を選んでから、ファイルを指定してください。',
  })
}

/** Hands the files to a job's first screen. Without a project it asks where to make one, named after them. */
export async function startWorkflow(workflow: WorkflowName, paths: string[]): Promise<void> {
  const screen = WORKFLOWS[workflow].filesTo!
  if (opening.get().path !== undefined) {
    await api.workflows.choose.mutate({ name: workflow })
    waiting = paths
    return goTo(screen)
  }
  const project = await createProject(fileName(paths[0]!).split('.')[0] || undefined, workflow)
  if (!project) return
  waiting = paths
  showProject(project, screen)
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
