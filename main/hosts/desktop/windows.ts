import { app, BrowserWindow, Menu, nativeTheme } from 'electron'
import { packageFile } from '../../formats/package-files'
import { projectQuery } from '../api/backend'
import { APP_URL, isAppUrl } from './security'
import { editItems } from './words'

/** Electron remembers a window's place by its name, which no two open windows may share. */
const namesInUse = new Set<string>()

function freeName(): string {
  for (let number = 1; ; number++) if (!namesInUse.has(`window-${number}`)) return `window-${number}`
}

export function openWindow(url = APP_URL): BrowserWindow {
  const name = freeName()
  const window = new BrowserWindow({
    name,
    windowStatePersistence: true,
    width: 1280,
    height: 820,
    minWidth: 960,
    minHeight: 600,
    title: app.name,
    icon: packageFile('resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#242424' : '#ffffff',
    webPreferences: {
      preload: packageFile('out/preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  namesInUse.add(name)
  // The name is free only once the window has been destroyed, which follows this event.
  window.on('closed', () => setTimeout(() => namesInUse.delete(name), 1000))
  window.webContents.setWindowOpenHandler((request) => {
    if (isAppUrl(request.url)) setImmediate(() => openWindow(request.url))
    return { action: 'deny' }
  })
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(editItems()).popup({ window })
  })
  load(window, url)
  return window
}

/** A load that a later one replaces rejects, which is no fault. */
const load = (window: BrowserWindow, url: string) => void window.loadURL(url).catch(() => {})

function windowShowing(project: string | undefined): BrowserWindow | undefined {
  return BrowserWindow.getAllWindows().find(({ webContents }) => {
    const url = webContents.getURL()
    return isAppUrl(url) && new URL(url).searchParams.get('project') === (project ?? null)
  })
}

/** Brings up the project's window. One that shows only the welcome screen is used before a new one. */
export function showProject(project: string | undefined): void {
  const url = APP_URL + projectQuery(project)
  const own = windowShowing(project)
  const window = own ?? windowShowing(undefined)
  if (!window) return void openWindow(url)
  if (!own) load(window, url)
  if (window.isMinimized()) window.restore()
  window.focus()
}
