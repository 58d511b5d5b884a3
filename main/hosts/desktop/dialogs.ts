import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app, BrowserWindow, dialog, ipcMain } from 'electron'
import { CHOOSE_FILES, type FileRequest } from '../../../preload/bridge'
import { homeFolder, readPreferences } from '../../core/preferences'
import { inLanguage } from './messages'
import { isAppUrl } from './security'
import { projectOf } from './windows'

const PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const

/** Where a file was last chosen for each project. */
const lastFolders = new Map<string | undefined, string>()

/** Left to itself, every dialog starts in Downloads. */
function startingFolder(project: string | undefined): string {
  const projects = [project ?? [], readPreferences().recent].flat()
  // The demo is in Mekiki's own folder, where no one would look for a file.
  const beside = projects.map((path) => dirname(path)).filter((folder) => folder !== homeFolder())
  const folders = [lastFolders.get(project) ?? [], beside].flat()
  return folders.find((folder) => existsSync(folder)) ?? app.getPath('documents')
}

async function choose(window: BrowserWindow, request: FileRequest, defaultPath: string): Promise<string[]> {
  const { mode, title, extensions } = request
  const filters = extensions ? [{ name: extensions.join(', '), extensions }] : []
  // macOS shows the message and not the title.
  const options = { title, message: title, defaultPath, filters }
  if (mode !== 'save') {
    if (extensions) filters.push({ name: inLanguage()('All files', 'すべてのファイル'), extensions: ['*'] })
    return (await dialog.showOpenDialog(window, { ...options, properties: [...PROPERTIES[mode]] })).filePaths
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...options,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled) return []
  // On Linux the dialog does not add the extension, nor ask about replacing the file that has it.
  if (!extensions || extensions.some((each) => filePath.toLowerCase().endsWith(`.${each}`))) return [filePath]
  const whole = `${filePath}.${extensions[0]}`
  return existsSync(whole) ? choose(window, request, whole) : [whole]
}

/** The only message that a page can send to this process. */
export function answerFileDialogs(): void {
  ipcMain.handle(CHOOSE_FILES, async (event, request: FileRequest) => {
    const window = BrowserWindow.fromWebContents(event.sender)
    if (!window || !isAppUrl(event.senderFrame?.url))
      throw new Error('refused: the sender is not the workbench')
    const project = projectOf(window)
    const paths = await choose(window, request, join(startingFolder(project), request.name ?? ''))
    if (paths[0]) lastFolders.set(project, dirname(paths[0]))
    return paths
  })
}
