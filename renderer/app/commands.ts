import { spotlight } from '@mantine/spotlight'
import { useEffect } from 'react'
import type { WorkflowName } from '../../main/hosts/api/types'
import type { MenuCommand } from '../../preload/bridge'
import { chooseFile, chooseSavePath } from '../files/choose'
import { api } from './api'
import { fileName } from './format'
import { finishJob } from './jobs'
import { defineMessages, localize } from './language'
import { opening, openInNewWindow, showProject } from './location'
import { handler, notifySaved } from './notify'
import { createStore } from './store'

export const commandTitles = defineMessages<Record<MenuCommand, string>>({
  en: {
    new: 'New project',
    open: 'Open project',
    close: 'Close project',
    'save-copy': 'Save a copy',
    'new-window': 'Open in a new window',
    preferences: 'Preferences and keys',
    palette: 'Find a command',
  },
  ja: {
    new: '新規プロジェクト',
    open: 'プロジェクトを開く',
    close: 'プロジェクトを閉じる',
    'save-copy': 'コピーを保存',
    'new-window': '新しいウィンドウで開く',
    preferences: '設定とキー操作',
    palette: 'コマンドを検索',
  },
})

export const arePreferencesOpen = createStore(false)

export const chooseProjectPath = (title: string, name: string) =>
  chooseSavePath({ title, name: `${name}.mekiki`, extensions: ['mekiki'] })

export const projectName = (path: string) => fileName(path).replace(/\.mekiki$/i, '')

/** Asks where, and makes an empty project there. */
export async function createProject(name = 'project', workflow?: WorkflowName): Promise<string | undefined> {
  const path = await chooseProjectPath(localize(commandTitles).new, name)
  if (path) await api.projects.create.mutate({ path, workflow })
  return path
}

/** What the desktop menu, the palette and the buttons all call. */
export const commands: Record<MenuCommand, () => void> = {
  new: handler(async () => {
    const path = await createProject()
    if (path) showProject(path)
  }),
  open: handler(async () => {
    const path = await chooseFile({ title: localize(commandTitles).open, extensions: ['mekiki'] })
    if (path) showProject(path)
  }),
  close: () => showProject(undefined),
  'save-copy': handler(async () => {
    const title = localize(commandTitles)['save-copy']
    const original = opening.get().path
    const path = original && (await chooseProjectPath(title, `${projectName(original)}-copy`))
    if (!path) return
    await finishJob(await api.projects.copy.mutate({ path }))
    notifySaved(path)
  }),
  'new-window': openInNewWindow,
  preferences: () => arePreferencesOpen.set(true),
  palette: () => spotlight.open(),
}

export function useMenuCommands(): void {
  useEffect(() => window.desktop?.onMenuCommand((command) => commands[command]()), [])
}
