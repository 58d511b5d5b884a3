import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { CHOOSE_FILES, type DesktopBridge, MENU_COMMAND, type MenuCommand } from './bridge'

let onCommand: ((command: MenuCommand) => void) | undefined
/** A command that opened this window, and so came before the page could listen. */
let earlyCommand: MenuCommand | undefined

// The page gets the command alone, never the IPC event with its sender.
ipcRenderer.on(MENU_COMMAND, (_event, command: MenuCommand) => {
  if (onCommand) onCommand(command)
  else earlyCommand = command
})

const bridge: DesktopBridge = {
  chooseFiles: (request) => ipcRenderer.invoke(CHOOSE_FILES, request),
  pathOf: (file) => webUtils.getPathForFile(file),
  onMenuCommand(listener) {
    onCommand = listener
    if (earlyCommand) listener(earlyCommand)
    earlyCommand = undefined
    return () => void (onCommand = undefined)
  },
}

contextBridge.exposeInMainWorld('desktop', bridge)
