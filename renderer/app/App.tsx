import { MantineProvider } from '@mantine/core'
import { useColorScheme } from '@mantine/hooks'
import { Fragment } from 'react'
import { Welcome } from '../core/project/Welcome'
import { FileDialog } from '../files/FileDialog'
import { DropTarget } from '../files/drop'
import { Fault } from './Fault'
import { JobTray } from './JobTray'
import { PreferencesDialog } from './PreferencesDialog'
import { Workbench } from './Workbench'
import { useMenuCommands } from './commands'
import { language } from './language'
import { opening } from './location'
import { preferences } from './preferences'
import { readableColors, themeIn } from './theme'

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
      <Fault />
    </MantineProvider>
  )
}
