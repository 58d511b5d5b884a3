import { existsSync } from 'node:fs'
import { BrowserWindow, dialog, ipcMain } from 'electron'
import { CHOOSE_FILES, type FileRequest } from '../../../preload/bridge'
import { isAppUrl } from './security'
import { inLanguage } from './words'

const PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const

async function choose(window: BrowserWindow, request: FileRequest): Promise<string[]> {
  const { mode, title, name, extensions } = request
  const filters = extensions ? [{ name: extensions.join(', '), extensions }] : []
  if (mode === 'save') {
    const properties = ['createDirectory' as const, 'showOverwriteConfirmation' as const]
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      filters,
      defaultPath: name,
      properties,
    })
    if (canceled) return []
    // On Linux the dialog does not add the extension, nor ask about replacing the file that has it.
    const isNamedWhole =
      extensions?.some((extension) => filePath.toLowerCase().endsWith(`.${extension}`)) ?? true
    if (isNamedWhole) return [filePath]
    const whole = `${filePath}.${extensions![0]}`
    return existsSync(whole) ? choose(window, { ...request, name: whole }) : [whole]
  }
  filters.push({ name: inLanguage()('All files', 'すべてのファイル'), extensions: ['*'] })
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    filters,
    properties: [...PROPERTIES[mode]],
  })
  return filePaths
}

/** The only message that a page can send to this process. */
export function answerFileDialogs(): void {
  ipcMain.handle(CHOOSE_FILES, (event, request: FileRequest) => {
    const window = BrowserWindow.fromWebContents(event.sender)
    if (!window || !isAppUrl(event.senderFrame?.url))
      throw new Error('refused: the sender is not the workbench')
    return choose(window, request)
  })
}
