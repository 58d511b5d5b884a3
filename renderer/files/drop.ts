import { useEffect, useEffectEvent } from 'react'
import { createProject } from '../app/commands'
import { fileName } from '../app/format'
import { goTo, opening, showProject } from '../app/location'
import { Failure } from '../app/notify'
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

export async function receiveDrop(files: File[]): Promise<void> {
  const project = files.find((file) => file.name.toLowerCase().endsWith('.mekiki'))
  if (project && !receiver?.takesProjects) {
    if (window.desktop) return showProject(window.desktop.pathOf(project))
    throw new Failure({
      en: 'A browser does not tell where a dropped project is. Use “Open project” instead.',
      ja: 'ブラウザーでは、ドロップしたプロジェクトの場所が分かりません。「プロジェクトを開く」から選んでください。',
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
