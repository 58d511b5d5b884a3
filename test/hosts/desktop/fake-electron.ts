// Stands in for Electron's main-process and preload modules. It refuses what Electron is documented to refuse.
import { EventEmitter } from 'node:events'
import type * as Electron from 'electron'
import { vi } from 'vitest'

export function fakeElectron() {
  const state = { isReady: false, windows: [], menu: [], schemes: [], handlers: new Map(), exposed: {} }
  let becomeReady
  const ready = new Promise<void>((resolve) => (becomeReady = resolve))
  const afterReady = (what: string) => {
    if (!state.isReady) throw new Error(`${what} can only be used once the app is ready`)
  }

  const app = Object.assign(new EventEmitter(), {
    name: 'Mekiki',
    requestSingleInstanceLock: () => true,
    whenReady: () => ready,
    getLocale: () => 'en-US',
    quit: vi.fn(),
    exit: vi.fn(),
  } satisfies Partial<Electron.App>)

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => state.windows
    static getFocusedWindow = () => state.windows.at(-1) ?? null
    static fromWebContents = (contents) =>
      state.windows.find((window) => window.webContents === contents) ?? null
    url = ''
    openHandler
    webContents = Object.assign(new EventEmitter(), {
      getURL: () => this.url,
      send: (channel, ...values) => void ipcRenderer.emit(channel, { sender: ipcRenderer }, ...values),
      setWindowOpenHandler: (handler) => void (this.openHandler = handler),
    } satisfies Partial<Electron.WebContents>)
    isMinimized = () => false
    focus = vi.fn()

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super()
      afterReady('BrowserWindow')
      if (state.windows.some((other) => other.options.name === options.name))
        throw new Error('the name is in use')
      state.windows.push(this)
      app.emit('web-contents-created', {}, this.webContents)
    }

    async loadURL(url: string) {
      this.url = url
    }
  }

  const defaultSession = {
    setPermissionRequestHandler: vi.fn(),
    setPermissionCheckHandler: vi.fn(),
    setSpellCheckerLanguages: vi.fn(),
    setSpellCheckerEnabled: vi.fn(),
    webRequest: { onBeforeRequest: vi.fn() } as Partial<Electron.WebRequest> as Electron.WebRequest,
  } satisfies Partial<Electron.Session>

  const invoke = async (frameUrl: string, channel: string, ...values) =>
    state.handlers.get(channel)(
      { sender: state.windows.at(-1).webContents, senderFrame: { url: frameUrl } },
      ...values,
    )
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: (channel, ...values) => invoke(state.windows.at(-1).url, channel, ...values),
  } satisfies Partial<Electron.IpcRenderer>)

  const electron = {
    app,
    BrowserWindow,
    ipcRenderer,
    session: {
      get defaultSession() {
        afterReady('session')
        return defaultSession
      },
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (state.isReady || state.schemes.length > 0)
          throw new Error('only once, and before the app is ready')
        state.schemes = schemes
      },
      handle(scheme, handler) {
        afterReady('protocol.handle')
        state.handlers.set(`${scheme}:`, handler)
      },
    } satisfies Partial<Electron.Protocol>,
    ipcMain: {
      handle: (channel, handler) => void state.handlers.set(channel, handler),
    } satisfies Partial<Electron.IpcMain>,
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn() } satisfies Partial<Electron.Dialog>,
    Menu: {
      buildFromTemplate: (template) => template,
      setApplicationMenu: (menu) => void (state.menu = menu),
    },
    nativeTheme: {
      shouldUseDarkColors: false,
      themeSource: 'system',
    } satisfies Partial<Electron.NativeTheme>,
    shell: { openPath: vi.fn() } satisfies Partial<Electron.Shell>,
    contextBridge: {
      exposeInMainWorld: (name, api) => void (state.exposed[name] = api),
    } satisfies Partial<Electron.ContextBridge>,
    webUtils: { getPathForFile: (file) => `/dropped/${file.name}` } satisfies Electron.WebUtils,
  }

  return {
    electron,
    state,
    invoke,
    fetch: (url: string, init?: RequestInit) =>
      state.handlers.get(new URL(url).protocol)(new Request(url, init)),
    async start() {
      state.isReady = true
      becomeReady()
      await vi.waitUntil(() => state.windows.length > 0)
    },
  }
}
