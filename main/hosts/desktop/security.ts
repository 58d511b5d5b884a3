import { app, protocol, session } from 'electron'
import type { Backend } from '../api/backend'

export const SCHEME = 'app'
export const APP_URL = `${SCHEME}://mekiki/`

/** By prefix, as Node gives the origin of a custom scheme as "null". */
export const isAppUrl = (url: string | undefined) => url?.startsWith(APP_URL) ?? false

/** For the Copy button. Electron would otherwise grant every permission. */
const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write'

/** Mounts the workbench, and shuts out every other page, request and permission. */
export function lockDown(backend: Backend): void {
  protocol.handle(SCHEME, (request) =>
    isAppUrl(request.url) ? backend.handle(request) : new Response('Not found', { status: 404 }),
  )

  const shared = session.defaultSession
  shared.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
  shared.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  const network = { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] }
  shared.webRequest.onBeforeRequest(network, (_details, answer) => answer({ cancel: true }))
  // The spell checker downloads a dictionary for each of its languages, even when it is off.
  shared.setSpellCheckerLanguages([])
  shared.setSpellCheckerEnabled(false)

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      if (!isAppUrl(event.url)) event.preventDefault()
    })
  })
}
