import { AppShell } from '@mantine/core'
import { useDocumentTitle } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { Loaded, Loading } from '../components/Loaded'
import { CannotOpen } from '../core/project/CannotOpen'
import { FileGone } from '../core/project/FileGone'
import { FEATURES } from '../features'
import { ErrorBoundary } from './ErrorBoundary'
import { Palette } from './Palette'
import { Sidebar } from './Sidebar'
import { api } from './api'
import { projectName } from './commands'
import type { Feature, Screen } from './feature'
import { useLocalize } from './language'
import { useRoute } from './location'
import { useScreens } from './navigation'
import { openingOptions, useSummary } from './summary'

/** Not `lazy`, because React holds back whatever suspended for 300 ms. */
function ScreenOnShow({ screen: { id, load } }: { screen: Screen }) {
  const code = useQuery({ queryKey: ['screen', id], queryFn: load, staleTime: 'static' })
  return <Loaded query={code}>{({ default: Content }) => <Content />}</Loaded>
}

/** Late enough for the first screen to have been drawn. */
const PREPARE_AFTER_MS = 400

/** Has a queue ordered before anyone asks for its first item. A fault shows once someone does. */
function PreparedQueue({ workflow, queue }: NonNullable<Feature['preparedQueue']>) {
  const isWanted = useSummary()?.workflows.some(({ name }) => name === workflow)
  useEffect(() => {
    if (!isWanted) return
    const prepare = () => void api.review.prepare.mutate({ queue }).catch(() => {})
    const timer = setTimeout(prepare, PREPARE_AFTER_MS)
    return () => clearTimeout(timer)
  }, [isWanted, queue])
  return null
}

const PREPARED_QUEUES = FEATURES.flatMap(({ preparedQueue }) => preparedQueue ?? [])

function Screens({ path }: { path: string }) {
  const screens = useScreens()
  const route = useRoute()
  const localize = useLocalize()
  const current = screens.find(({ id }) => id === route.screen) ?? screens[0]
  useDocumentTitle(
    [current && localize(current.title), projectName(path), 'Mekiki'].filter(Boolean).join(' – '),
  )
  return (
    <AppShell navbar={{ width: 204, breakpoint: 0 }} padding="lg">
      <Sidebar current={current} />
      <AppShell.Main>
        <ErrorBoundary key={current?.id}>{current && <ScreenOnShow screen={current} />}</ErrorBoundary>
      </AppShell.Main>
      <Palette screens={screens} />
      <FileGone path={path} />
      {PREPARED_QUEUES.map((each) => (
        <PreparedQueue key={each.queue} {...each} />
      ))}
    </AppShell>
  )
}

/** A window with a project in it. */
export function Workbench({ path }: { path: string }) {
  const opening = useQuery(openingOptions)
  if (opening.error) return <CannotOpen path={path} error={opening.error} />
  return opening.data ? <Screens path={path} /> : <Loading />
}
