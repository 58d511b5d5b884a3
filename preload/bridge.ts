/** What a file dialog is for. Extensions have no dot. */
export interface FileRequest {
  mode: 'file' | 'files' | 'folder' | 'save'
  title: string
  extensions?: string[]
  /** The name that a save dialog starts with. */
  name?: string
}

export type MenuCommand = 'new' | 'open' | 'close' | 'save-copy' | 'new-window' | 'preferences' | 'palette'

/** All that the desktop app adds to the page, as `window.desktop`. */
export interface DesktopBridge {
  /** No paths if the dialog was cancelled. */
  chooseFiles: (request: FileRequest) => Promise<string[]>
  /** Empty for a file that is not on disk, such as an attachment dragged from a mail program. */
  pathOf: (file: File) => string
  /** Returns the function that stops listening. */
  onMenuCommand: (listener: (command: MenuCommand) => void) => () => void
}

export const CHOOSE_FILES = 'choose-files'
export const MENU_COMMAND = 'menu-command'
