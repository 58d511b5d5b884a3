import { MantineProvider } from '@mantine/core'
import { useColorScheme } from '@mantine/hooks'
import { Notifications } from '@mantine/notifications'
import { Fragment } from 'react'
import { DropTarget } from '../files/DropTarget'
import { FileDialog } from '../files/FileDialog'
import { Welcome } from '../welcome/Welcome'
import { useMenuCommands } from './commands'
import { JobTray } from './JobTray'
import { language } from './language'
import { opening } from './location'
import { preferences } from './preferences'
import { PreferencesDialog } from './PreferencesDialog'
import { readableColors, themeIn } from './theme'
import { Workbench } from './Workbench'

const THEMES = { en: themeIn('en'), ja: themeIn('ja') }

export function App() {
  const system = useColorScheme('light', { getInitialValueInEffect: false })
  const { theme } = preferences.use()
  const { path, count } = opening.use()
  useMenuCommands()
  return (
    <MantineProvider
      theme={THEMES[language.use()]}
      cssVariablesResolver={readableColors}
      forceColorScheme={theme === 'auto' ? system : theme}
    >
      <Fragment key={count}>
        {path === undefined ? <Welcome /> : <Workbench path={path} />}
        <JobTray />
      </Fragment>
      <FileDialog />
      <PreferencesDialog />
      <DropTarget />
      <Notifications position="top-center" />
    </MantineProvider>
  )
}
