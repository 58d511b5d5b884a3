import { ActionIcon, AppShell, Group, Menu, NavLink, Text, Tooltip, UnstyledButton } from '@mantine/core'
import { IconChevronDown, IconSearch, IconSettings, IconUser } from '@tabler/icons-react'
import { Fragment } from 'react'
import icon from '../../resources/icon.svg'
import { commands, commandTitles } from './commands'
import { useLocalize, useMessages } from './language'
import { screenLink } from './location'
import { type Screen, SECTIONS } from './feature'
import { useSummary } from './summary'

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
  { command: 'preferences', Icon: IconSettings, shortcut: '' },
] as const

export function Sidebar({ screens, current }: { screens: Screen[]; current: Screen | undefined }) {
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
        {screens.map((screen, index) => (
          <Fragment key={screen.id}>
            {screen.section !== screens[index - 1]?.section && (
              <Text size="xs" c="dimmed" fw={600} px={10} mt={6} mb={1}>
                {localize(SECTIONS[screen.section])}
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
      </AppShell.Section>
      <Group gap={4} pl={10} pt={4} wrap="nowrap">
        <IconUser size={16} stroke={1.6} />
        <Text size="sm" truncate flex={1} ml={4}>
          {summary?.annotator}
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
