import type { Preferences } from '../../main/hosts/api/types'
import { api, refresh } from './api'
import { language } from './language'
import { handler } from './notify'
import { createStore } from './store'

export const preferences = createStore<Preferences>({
  language: 'auto',
  theme: 'auto',
  annotator: '',
  keys: {},
  recent: [],
})

function apply(next: Preferences): void {
  const system = navigator.language.startsWith('ja') ? 'ja' : 'en'
  language.set(next.language === 'auto' ? system : next.language)
  document.documentElement.lang = language.get()
  preferences.set(next)
}

export const loadPreferences = async () => apply(await api.preferences.read.query())

export const changePreferences = handler(async (change: Partial<Preferences>) => {
  apply(await api.preferences.change.mutate(change))
  // What is "mine" in a query depends on the annotator's name.
  refresh()
})

// Another window may have changed them, and with them the name that answers are saved under.
addEventListener('focus', () => {
  const before = preferences.get().annotator
  loadPreferences().then(
    () => preferences.get().annotator !== before && refresh(),
    () => {},
  )
})
