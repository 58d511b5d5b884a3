import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { CHOOSE_FILES, type DesktopBridge, MENU_COMMAND, type MenuCommand } from './bridge'

const bridge: DesktopBridge = {
  chooseFiles: (request) => ipcRenderer.invoke(CHOOSE_FILES, request),
  pathOf: (file) => webUtils.getPathForFile(file),
  onMenuCommand(listener) {
    // The page gets the command alone, never the IPC event with its sender.
    const forward = (_event: unknown, command: MenuCommand) => listener(command)
    ipcRenderer.on(MENU_COMMAND, forward)
    return () => void ipcRenderer.off(MENU_COMMAND, forward)
  },
}

contextBridge.exposeInMainWorld('desktop', bridge)
