import { ActionIcon, AppShell, Box, Group, Menu, NavLink, Text, Tooltip, UnstyledButton } from '@mantine/core'
import {
  IconAppWindow,
  IconChevronDown,
  IconChevronRight,
  IconSearch,
  IconSettings,
  IconUser,
} from '@tabler/icons-react'
import { Fragment } from 'react'
import icon from '../../resources/icon.svg'
import { commands, commandTitles } from './commands'
import type { Screen } from './feature'
import { useLocalize, useMessages } from './language'
import { screenLink } from './location'
import { HOME, useListedScreens } from './navigation'
import { useSummary } from './summary'
import { sectionTitle, WORKFLOWS } from './workflows'

function ProjectMenu({ name }: { name: string | undefined }) {
  const titles = useMessages(commandTitles)
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <UnstyledButton p={6} w="100%">
          <Group gap={8} wrap="nowrap">
            <img src={icon} alt="" width={26} height={26} />
            <Text fw={600} size="sm" truncate flex={1}>
              {name ?? 'Mekiki'}
            </Text>
            <IconChevronDown size={14} />
          </Group>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        {(['new', 'open', 'save-copy', 'close'] as const).map((command) => (
          <Menu.Item key={command} onClick={commands[command]}>
            {titles[command]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

const TOOLS = [
  {
    command: 'palette',
    Icon: IconSearch,
    shortcut: navigator.userAgent.includes('Mac') ? ' (⌘K)' : ' (Ctrl+K)',
  },
  { command: 'new-window', Icon: IconAppWindow, shortcut: '' },
  { command: 'preferences', Icon: IconSettings, shortcut: '' },
] as const

/** With this many entries, only the job in hand shows its steps. */
const MOST_UNFOLDED = 17

function Section({ screens, current, isFolded }: { screens: Screen[]; current?: Screen; isFolded: boolean }) {
  const localize = useLocalize()
  const first = screens[0]!
  const title = localize(sectionTitle(first.section))
  if (isFolded && first.section !== 'project') {
    const { icon: Icon } = WORKFLOWS[first.section]
    return (
      <NavLink
        href={screenLink(first.id)}
        mt={4}
        label={title}
        leftSection={<Icon size={17} stroke={1.6} display="block" />}
        rightSection={<IconChevronRight size={13} />}
        disableRightSectionRotation
      />
    )
  }
  return (
    <Box role="group" aria-label={title} mt={6} mb={4}>
      {first.id !== HOME && (
        <Text size="xs" c="dimmed" fw={600} px={10} mb={1}>
          {title}
        </Text>
      )}
      {screens.map((screen, index) => (
        <Fragment key={screen.id}>
          {screen.paper && screen.paper !== screens[index - 1]?.paper && (
            <Text fz={11} lh={1.3} c="dimmed" px={10} mt={4} className="help">
              {localize(screen.paper)}
            </Text>
          )}
          <NavLink
            href={screenLink(screen.id)}
            label={localize(screen.title)}
            leftSection={<screen.icon size={17} stroke={1.6} display="block" />}
            active={screen === current}
            aria-current={screen === current ? 'page' : undefined}
          />
        </Fragment>
      ))}
    </Box>
  )
}

export function Sidebar({ current }: { current: Screen | undefined }) {
  const screens = useListedScreens(current)
  const nameOf = ({ id, section }: Screen) => (id === HOME ? id : section)
  const sections = [...new Set(screens.map(nameOf))].map((name) =>
    screens.filter((screen) => nameOf(screen) === name),
  )
  const titles = useMessages(commandTitles)
  const localize = useLocalize()
  const summary = useSummary()
  return (
    <AppShell.Navbar p={8} className="sidebar">
      <ProjectMenu name={summary?.name} />
      {summary?.isDemo && (
        <Text size="xs" c="dimmed" px={8}>
          {localize({ en: 'Model-written sample data', ja: 'モデルが書いたサンプルデータ' })}
        </Text>
      )}
      <AppShell.Section grow style={{ overflowY: 'auto' }}>
        {sections.map((own) => (
          <Section
            key={own[0]!.id}
            screens={own}
            current={current}
            isFolded={screens.length > MOST_UNFOLDED && !own.some((screen) => screen === current)}
          />
        ))}
      </AppShell.Section>
      <Group gap={4} pl={10} pt={4} wrap="nowrap">
        <IconUser size={16} stroke={1.6} />
        <Text size="sm" truncate flex={1} ml={4}>
          {summary?.isNamed && summary.annotator}
        </Text>
        {TOOLS.map(({ command, Icon, shortcut }) => (
          <Tooltip key={command} label={titles[command] + shortcut}>
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label={titles[command]}
              onClick={commands[command]}
            >
              <Icon size={17} />
            </ActionIcon>
          </Tooltip>
        ))}
      </Group>
    </AppShell.Navbar>
  )
}
