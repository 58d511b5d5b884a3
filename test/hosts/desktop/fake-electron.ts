// Stands in for Electron's main process. It refuses what Electron refuses, and sends events in the order of
// Electron's own source: browser.cc for quitting, native_window.cc for closing, and web_contents.cc for loading.
import { EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { runInNewContext } from 'node:vm'
import type * as Electron from 'electron'
import { vi } from 'vitest'

/** What a window's page can ask of the main process, or tell it. */
export interface MainProcess {
  preload: string
  fetch: (url: string, init?: RequestInit) => Promise<Response>
  invoke: (channel: string, ...values: unknown[]) => Promise<unknown>
  commit: (url: string) => void
  openWindow: (url: string) => unknown
}

/** The process that shows a window's page. */
export interface Renderer {
  load: (url: string) => Promise<unknown>
  send: (channel: string, ...values: unknown[]) => void
  close?: () => void
}

/** Runs the preload script, and none of the page's own. */
export function preloadOnly(main: MainProcess) {
  const ipcRenderer = Object.assign(new EventEmitter(), { invoke: main.invoke })
  const exposed = {}
  const contextBridge = { exposeInMainWorld: (name, api) => void (exposed[name] = api) }
  function require(name: string) {
    if (name !== 'electron') throw new Error(`a sandboxed preload cannot require ${name}`)
    return { ipcRenderer, contextBridge }
  }
  return {
    exposed,
    async load(url: string) {
      await main.fetch(url)
      main.commit(url)
      ipcRenderer.removeAllListeners()
      runInNewContext(main.preload, { require, exports: {} })
    },
    // As in Electron, a message that no one is listening for is lost.
    send: (channel, ...values) => void ipcRenderer.emit(channel, { sender: ipcRenderer }, ...values),
  }
}

function isPrevented(emitter: EventEmitter, name: string, details = {}): boolean {
  const preventDefault = vi.fn()
  emitter.emit(name, { ...details, preventDefault })
  return preventDefault.mock.calls.length > 0
}

export function fakeElectron(startRenderer: (main: MainProcess) => Renderer = preloadOnly) {
  const state = {
    isReady: false,
    isQuitting: false,
    hasExited: false,
    windows: [],
    menu: [],
    schemes: [],
    handlers: new Map(),
  }
  let becomeReady
  const ready = new Promise<void>((resolve) => (becomeReady = resolve))
  const afterReady = (what: string) => {
    if (!state.isReady) throw new Error(`${what} can only be used once the app is ready`)
  }
  const fetch = async (url: string, init?: RequestInit): Promise<Response> =>
    state.handlers.get(new URL(url).protocol)(new Request(url, init))

  function shutDown(): void {
    if (isPrevented(app, 'will-quit')) state.isQuitting = false
    else state.hasExited = true
  }

  const app = Object.assign(new EventEmitter(), {
    name: 'Mekiki',
    requestSingleInstanceLock: () => true,
    whenReady: () => ready,
    getLocale: () => 'en-US',
    getVersion: () => '1.2.3',
    getPath: (name) => `/${name}`,
    setAboutPanelOptions: vi.fn(),
    quit() {
      if (state.isQuitting || isPrevented(app, 'before-quit')) return
      state.isQuitting = true
      if (state.windows.length === 0) shutDown()
      else for (const window of state.windows) window.close()
    },
    exit: () => void (state.hasExited = true),
  } satisfies Partial<Electron.App>)

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => state.windows
    static getFocusedWindow = () => state.windows.at(-1) ?? null
    static fromWebContents = (contents) =>
      state.windows.find((window) => window.webContents === contents) ?? null
    /** The last committed URL, which is empty until the first page has arrived. */
    url = ''
    loads = 0
    renderer
    openHandler
    webContents = Object.assign(new EventEmitter(), {
      getURL: () => this.url,
      send: (channel, ...values) => this.renderer.send(channel, ...values),
      setWindowOpenHandler: (handler) => void (this.openHandler = handler),
    } satisfies Partial<Electron.WebContents>)
    isMinimized = () => false
    focus = vi.fn()
    mayNavigate = (url: string) => !isPrevented(this.webContents, 'will-navigate', { url })
    invoke = async (channel: string, ...values) =>
      state.handlers.get(channel)({ sender: this.webContents, senderFrame: { url: this.url } }, ...values)

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super()
      afterReady('BrowserWindow')
      if (state.windows.some((other) => other.options.name === options.name))
        throw new Error('the name is in use')
      state.windows = [...state.windows, this]
      this.renderer = startRenderer({
        preload: readFileSync(options.webPreferences.preload, 'utf8'),
        fetch,
        invoke: this.invoke,
        commit: (url) => (this.url = url),
        openWindow: (url) => this.openHandler({ url }),
      })
      app.emit('web-contents-created', {}, this.webContents)
      app.emit('browser-window-created', {}, this)
    }

    async loadURL(url: string) {
      const load = ++this.loads
      await nextTurn()
      if (load === this.loads) await this.renderer.load(url)
      if (load !== this.loads) throw new Error('ERR_ABORTED')
      this.webContents.emit('did-finish-load')
      this.webContents.emit('did-stop-loading')
    }

    close() {
      if (isPrevented(this, 'close')) state.isQuitting = false
      // The window goes only once its page has.
      else setImmediate(() => this.destroy())
    }

    destroy() {
      this.renderer.close?.()
      state.windows = state.windows.filter((window) => window !== this)
      this.emit('closed')
      if (state.windows.length > 0) return
      if (state.isQuitting) shutDown()
      else app.emit('window-all-closed')
    }
  }

  const defaultSession = {
    setPermissionRequestHandler: vi.fn(),
    setPermissionCheckHandler: vi.fn(),
    setSpellCheckerLanguages: vi.fn(),
    setSpellCheckerEnabled: vi.fn(),
    webRequest: { onBeforeRequest: vi.fn() } as Partial<Electron.WebRequest> as Electron.WebRequest,
  } satisfies Partial<Electron.Session>

  const electron = {
    app,
    BrowserWindow,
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
    dialog: {
      showOpenDialog: vi.fn(),
      showSaveDialog: vi.fn(),
      showMessageBox: vi.fn(),
    } satisfies Partial<Electron.Dialog>,
    Menu: {
      buildFromTemplate: (template) => template,
      setApplicationMenu: (menu) => void (state.menu = menu),
    },
    nativeTheme: {
      shouldUseDarkColors: false,
      themeSource: 'system',
    } satisfies Partial<Electron.NativeTheme>,
    shell: { openPath: vi.fn() } satisfies Partial<Electron.Shell>,
  }

  return {
    electron,
    state,
    fetch,
    menuItem: (label: string) =>
      state.menu.flatMap((menu) => menu.submenu ?? []).find((item) => item.label === label),
    /** Runs the built main bundle. macOS names the files that started the app before it is ready. */
    start: async (...files: string[]) => {
      vi.doMock('electron', () => electron)
      const bundle = '../../../out/main/index.js'
      await import(bundle)
      for (const file of files) app.emit('open-file', { preventDefault() {} }, file)
      state.isReady = true
      becomeReady()
      await vi.waitUntil(() => state.windows.length > 0 && state.windows.every(({ url }) => url), 30_000)
    },
  }
}
