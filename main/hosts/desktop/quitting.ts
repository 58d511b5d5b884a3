import { app, BrowserWindow, dialog } from 'electron'
import type { Backend } from '../api/backend'
import { inLanguage } from './messages'
import { showProject } from './windows'

async function mayQuit(backend: Backend): Promise<boolean> {
  // A backend that cannot answer must not keep the app from closing.
  const jobs = await backend.runningJobs().catch(() => [])
  if (jobs.length === 0) return true
  const t = inLanguage()
  // If the windows have all been closed at once, the question needs a new one to stand on.
  const window =
    BrowserWindow.getFocusedWindow() ?? BrowserWindow.getAllWindows()[0] ?? showProject(undefined)
  if (window.isMinimized()) window.restore()
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: t('Quitting now will stop this work:', '終了すると、次の処理が中止されます。'),
    detail: jobs.map(({ en, ja }) => t(en, ja)).join('\n'),
    buttons: [t('Keep Working', '処理を続ける'), t('Stop and Quit', '中止して終了')],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  })
  return response === 1
}

/** Asks before quitting would end a job, and closes the projects before the app exits. */
export function guardQuitting(backend: Backend): void {
  let state: 'running' | 'asking' | 'quitting' = 'running'
  // On macOS the app and its jobs outlive the windows.
  const quitsWithLastWindow = () => process.platform !== 'darwin'

  // The event cannot wait for an answer, so the quit is cancelled and then begun again.
  app.on('before-quit', (event) => {
    if (state === 'quitting') return
    event.preventDefault()
    if (state === 'asking') return
    state = 'asking'
    void mayQuit(backend).then((isAllowed) => {
      state = isAllowed ? 'quitting' : 'running'
      if (isAllowed) app.quit()
    })
  })
  app.on('browser-window-created', (_event, window) => {
    window.on('close', (event) => {
      if (state === 'quitting' || !quitsWithLastWindow() || BrowserWindow.getAllWindows().length > 1) return
      event.preventDefault()
      app.quit()
    })
  })
  app.on('window-all-closed', () => {
    if (quitsWithLastWindow()) app.quit()
  })
  app.once('will-quit', (event) => {
    event.preventDefault()
    void backend.stop().finally(() => app.exit())
  })
}
