import { app, BrowserWindow, Menu, nativeTheme } from 'electron'
import { MENU_COMMAND, type MenuCommand } from '../../../preload/bridge'
import { packageFile } from '../../formats/package-files'
import { projectQuery } from '../api/backend'
import { APP_URL, isAppUrl } from './security'
import { editItems } from './messages'

/** Electron remembers a window's place by its name, which no two open windows may share. */
const namesInUse = new Set<string>()

/** `getURL` gives the last committed URL, so it does not know what a window has just been told to load. */
const loading = new WeakMap<BrowserWindow, string>()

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
  window.webContents.on('did-stop-loading', () => loading.delete(window))
  load(window, url)
  return window
}

function load(window: BrowserWindow, url: string): void {
  loading.set(window, url)
  // A load that a later one replaces rejects, which is no fault.
  window.loadURL(url).catch(() => {})
}

/** The project that a window shows or is about to show. The welcome screen has none. */
export function projectOf(window: BrowserWindow): string | undefined {
  const url = loading.get(window) ?? window.webContents.getURL()
  return new URL(url, APP_URL).searchParams.get('project') ?? undefined
}

/** Brings up the project's window. One that shows only the welcome screen is used before a new one. */
export function showProject(project: string | undefined): BrowserWindow {
  const url = APP_URL + projectQuery(project)
  const windows = BrowserWindow.getAllWindows()
  const own = windows.find((each) => projectOf(each) === project)
  const window = own ?? windows.find((each) => projectOf(each) === undefined)
  if (!window) return openWindow(url)
  if (!own) load(window, url)
  if (window.isMinimized()) window.restore()
  window.focus()
  return window
}

/** The page carries a menu's command out, as it does in a browser. On macOS a window may have to open first. */
export function sendCommand(command: MenuCommand): void {
  const focused = BrowserWindow.getFocusedWindow()
  if (!focused && (command === 'close' || command === 'save-copy')) return
  const window = focused ?? showProject(undefined)
  const send = () => window.webContents.send(MENU_COMMAND, command)
  if (loading.has(window)) window.webContents.once('did-finish-load', send)
  else send()
}
