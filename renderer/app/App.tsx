import { MantineProvider } from '@mantine/core'
import { useColorScheme } from '@mantine/hooks'
import { Notifications } from '@mantine/notifications'
import { DropTarget } from '../files/DropTarget'
import { FileDialog } from '../files/FileDialog'
import { Welcome } from '../welcome/Welcome'
import { useMenuCommands } from './commands'
import { JobTray } from './JobTray'
import { language } from './language'
import { projectPath } from './location'
import { preferences } from './preferences'
import { PreferencesDialog } from './PreferencesDialog'
import { readableColors, themeIn } from './theme'
import { Workbench } from './Workbench'

const THEMES = { en: themeIn('en'), ja: themeIn('ja') }

export function App() {
  const system = useColorScheme('light', { getInitialValueInEffect: false })
  const { theme } = preferences.use()
  useMenuCommands()
  return (
    <MantineProvider
      theme={THEMES[language.use()]}
      cssVariablesResolver={readableColors}
      forceColorScheme={theme === 'auto' ? system : theme}
    >
      {projectPath === undefined ? <Welcome /> : <Workbench path={projectPath} />}
      <JobTray />
      <FileDialog />
      <PreferencesDialog />
      <DropTarget />
      <Notifications position="top-center" />
    </MantineProvider>
  )
}
