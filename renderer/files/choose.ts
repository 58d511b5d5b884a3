import type { Localized } from '../../main/hosts/api/types'
import type { DesktopBridge, FileRequest } from '../../preload/bridge'
import { createProjectStore } from '../app/location'
import { Failure } from '../app/notify'

declare global {
  interface Window {
    /** Absent in a browser. */
    desktop?: DesktopBridge
  }
}

interface OpenDialog {
  request: FileRequest
  resolve: (paths: string[]) => void
}

/** The workbench's own dialog, which stands in for the system's in a browser. */
export const openDialog = createProjectStore<OpenDialog | undefined>(undefined)

function choose(request: FileRequest): Promise<string[]> {
  return (
    window.desktop?.chooseFiles(request) ?? new Promise((resolve) => openDialog.set({ request, resolve }))
  )
}

type Wish = Omit<FileRequest, 'mode'>

// Each gives paths that the backend can read or write, and nothing if the user cancels.
export const chooseFiles = (wish: Wish) => choose({ ...wish, mode: 'files' })
export const chooseFile = async (wish: Wish) => (await choose({ ...wish, mode: 'file' })).at(0)
export const chooseFolder = async (wish: Wish) => (await choose({ ...wish, mode: 'folder' })).at(0)
export const chooseSavePath = async (wish: Wish) => (await choose({ ...wish, mode: 'save' })).at(0)

/** Where the backend can read a dropped file: its own path where that is known, or else a copy's. */
async function pathOf(file: File, name: string): Promise<string> {
  const ownPath = window.desktop?.pathOf(file)
  if (ownPath) return ownPath
  const headers = { 'x-file-name': encodeURIComponent(name) }
  const response = await fetch('./drop', { method: 'POST', headers, body: file }).catch(() => {
    throw new Failure({
      en: `${file.name} could not be read. A browser cannot drop a folder: choose it with the button instead.`,
      ja: `${file.name} を読めませんでした。ブラウザーではフォルダーをドロップできないため、ボタンから選んでください。`,
    })
  })
  if (!response.ok) throw new Failure((await response.json()) as Localized)
  return (await response.json()) as string
}

/** Namesakes among the files are numbered, so that their copies stay apart. */
export const pathsOf = (files: File[]) =>
  Promise.all(
    files.map((file, index) => {
      const namesakes = files.slice(0, index).filter(({ name }) => name === file.name).length
      return pathOf(file, namesakes === 0 ? file.name : `${namesakes + 1}-${file.name}`)
    }),
  )
