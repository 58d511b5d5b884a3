import { createStore } from './store'

const pathInUrl = () => new URLSearchParams(location.search).get('project') ?? undefined

/** The project in this window, if any. `count` tells apart two openings of one file. */
export const opening = createStore({ path: pathInUrl(), count: 0 })

const openFromUrl = () => opening.set({ path: pathInUrl(), count: opening.get().count + 1 })
addEventListener('popstate', () => pathInUrl() !== opening.get().path && openFromUrl())

/** A store that starts afresh with each project, so that nothing of one shows in the next. */
export function createProjectStore<Value>(initial: Value) {
  const store = createStore(initial)
  opening.subscribe(() => store.set(initial))
  return store
}

export type Parameters = Record<string, string>

function routeOf(hash: string): { screen: string; parameters: Parameters } {
  const [screen = '', query] = hash.slice(1).split('?')
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) }
}

const route = createStore(routeOf(location.hash))
// Unlike 'hashchange', this also comes when going back leads to another project.
addEventListener('popstate', () => route.set(routeOf(location.hash)))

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

/** Shows the project in this window, or the welcome screen without one. Loading the page again is slower. */
export function showProject(path: string | undefined, screen = ''): void {
  const query = path === undefined ? '' : `?project=${encodeURIComponent(path)}`
  history.pushState(null, '', `${location.pathname}${query}${screenLink(screen)}`)
  route.set(routeOf(location.hash))
  openFromUrl()
}
