import '@fontsource-variable/noto-sans-jp'
import '@mantine/core/styles.css'
import '@mantine/spotlight/styles.css'
import './app/app.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { queryClient } from './app/api'
import { App } from './app/App'
import { loadCommonCharacters } from './app/font'
import { guardInputMethods } from './app/ime'
import { opening } from './app/location'
import { loadPreferences } from './app/preferences'
import { openingOptions } from './app/summary'

/** The backend opens the file while the page is being drawn. */
const openEarly = () => opening.get().path !== undefined && void queryClient.prefetchQuery(openingOptions)
opening.subscribe(openEarly)
openEarly()

guardInputMethods()

// The first paint should already be in the user's language and theme.
await loadPreferences()

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
)
requestIdleCallback(loadCommonCharacters)
