import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, protocol } from 'electron'
import { startBackend } from './hosts/api/backend'
import { answerFileDialogs } from './hosts/desktop/dialogs'
import { showMenu } from './hosts/desktop/menu'
import { guardQuitting } from './hosts/desktop/quitting'
import { lockDown, SCHEME } from './hosts/desktop/security'
import { showProject } from './hosts/desktop/windows'

/** Chromium adds arguments of its own and may reorder them, so projects are told by their extension. */
const projectsIn = (argv: string[], folder: string) =>
  argv
    .filter((argument) => /\.mekiki$/i.test(argument))
    // A Linux file manager may pass a URL.
    .map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(folder, path)))

function run(): void {
  const waiting = projectsIn(process.argv, process.cwd())
  let isStarted = false
  const show = (paths: string[]) => {
    if (!isStarted) waiting.push(...paths)
    else for (const path of paths.length > 0 ? paths : [undefined]) showProject(path)
  }

  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ])
  // macOS sends this before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    show([path])
  })
  app.on('second-instance', (_event, argv, folder) => show(projectsIn(argv, folder)))
  app.on('activate', (_event, hasVisibleWindows) => {
    if (!hasVisibleWindows) show([])
  })

  // Awaiting this at the top level would deadlock: Electron is not ready until the module has run.
  void app.whenReady().then(() => {
    const backend = startBackend()
    guardQuitting(backend)
    lockDown(backend)
    answerFileDialogs()
    showMenu()
    isStarted = true
    show(waiting)
  })
}

if (app.requestSingleInstanceLock()) run()
else app.quit()
