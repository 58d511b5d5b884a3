import { createStore } from './store'

/** A window shows one project for as long as its page lives. */
export const projectPath = new URLSearchParams(location.search).get('project') ?? undefined

export type Parameters = Record<string, string>

function routeOf(hash: string): { screen: string; parameters: Parameters } {
  const [screen = '', query] = hash.slice(1).split('?')
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) }
}

const route = createStore(routeOf(location.hash))
addEventListener('hashchange', () => route.set(routeOf(location.hash)))

/** The screen's id and its parameters, such as the chosen tab or queue. They survive a reload. */
export const useRoute = route.use

export function screenLink(screen: string, parameters: Parameters = {}): string {
  const query = new URLSearchParams(parameters).toString()
  return query ? `#${screen}?${query}` : `#${screen}`
}

export function goTo(screen: string, parameters?: Parameters): void {
  location.hash = screenLink(screen, parameters)
}

/** Like `useState`, for one parameter of the route. */
export function useParameter<Value extends string = string>(name: string, fallback: NoInfer<Value>) {
  const { screen, parameters } = useRoute()
  const set = (value: string | null) => goTo(screen, { ...route.get().parameters, [name]: value ?? fallback })
  return [(parameters[name] ?? fallback) as Value, set] as const
}

export const openInNewWindow = () => void window.open(location.href, '_blank', 'popup,width=1280,height=800')

/** Loads the project into this window, or the welcome screen without one. */
export function showProject(path: string | undefined, screen = ''): void {
  const isOpen = path === projectPath
  const query = path === undefined ? '' : `?project=${encodeURIComponent(path)}`
  location.assign(`${location.pathname}${query}${screenLink(screen)}`)
  if (isOpen) location.reload()
}
