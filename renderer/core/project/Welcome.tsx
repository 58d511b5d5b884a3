import {
  Button,
  Container,
  Group,
  NavLink,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  Title,
  UnstyledButton,
} from '@mantine/core'
import {
  type Icon,
  IconFile,
  IconFolderOpen,
  IconPlayerPlay,
  IconPlus,
  IconSettings,
} from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../app/api'
import { commands, commandTitles, projectName } from '../../app/commands'
import { useJob } from '../../app/jobs'
import { defineMessages, language, useMessages } from '../../app/language'
import { showProject } from '../../app/location'
import { changePreferences } from '../../app/preferences'
import icon from '../../../resources/icon.svg'

const messages = defineMessages({
  en: {
    tagline: 'Build and check Japanese language data. Everything stays on this computer.',
    demo: 'Try the demo',
    demoHelp: 'Start judging at once, on model-written sample text.',
    newHelp: 'Start from your own text, training data or table.',
    openHelp: 'A .mekiki file: your own, or an assignment you were given.',
    recent: 'Recent projects',
    drop: 'Or drop a Japanese text file anywhere in this window.',
    otherLanguage: '日本語',
  },
  ja: {
    tagline: '日本語の言語データをつくり、確かめる。データはこのコンピューターの外に出ません。',
    demo: 'デモを試す',
    demoHelp: 'モデルが書いたサンプル文で、すぐに判定を始められます。',
    newHelp: '手持ちのテキスト、訓練データ、表から始めます。',
    openHelp: '自分の .mekiki ファイルや、渡された担当ファイルを開きます。',
    recent: '最近のプロジェクト',
    drop: '日本語のテキストファイルをこのウィンドウにドロップしても始められます。',
    otherLanguage: 'English',
  },
})

function Start(props: { icon: Icon; title: string; help: string; onClick: () => void; disabled?: boolean }) {
  return (
    <UnstyledButton className="start" onClick={props.onClick} disabled={props.disabled}>
      <props.icon size={26} stroke={1.5} color="var(--mantine-color-anchor)" />
      <Text fw={600} span>
        {props.title}
      </Text>
      <Text size="sm" c="dimmed" span>
        {props.help}
      </Text>
    </UnstyledButton>
  )
}

export function Welcome() {
  const t = useMessages(messages)
  const titles = useMessages(commandTitles)
  const recent = useQuery(trpc.projects.recent.queryOptions()).data ?? []
  const demo = useJob(api.demo.make.mutate, { onSuccess: ({ path }) => showProject(path, 'judge') })
  return (
    <Container component="main" size={880} py="md">
      <Group justify="flex-end" gap={4}>
        <Button
          variant="subtle"
          color="gray"
          onClick={() => changePreferences({ language: language.get() === 'ja' ? 'en' : 'ja' })}
        >
          {t.otherLanguage}
        </Button>
        <Button
          variant="subtle"
          color="gray"
          leftSection={<IconSettings size={16} />}
          onClick={commands.preferences}
        >
          {titles.preferences}
        </Button>
      </Group>
      <Stack gap="lg" mt={48}>
        <Group gap="md" wrap="nowrap">
          <img src={icon} alt="" width={72} height={72} />
          <div>
            <Title>
              Mekiki{' '}
              <Text span c="dimmed" size="xl" lang="ja">
                目利き
              </Text>
            </Title>
            <Text c="dimmed">{t.tagline}</Text>
          </div>
        </Group>
        <SimpleGrid cols={3}>
          <Start
            icon={IconPlayerPlay}
            title={t.demo}
            help={t.demoHelp}
            disabled={demo.isPending}
            onClick={() => demo.mutate({ language: language.get() })}
          />
          <Start icon={IconPlus} title={titles.new} help={t.newHelp} onClick={commands.new} />
          <Start icon={IconFolderOpen} title={titles.open} help={t.openHelp} onClick={commands.open} />
        </SimpleGrid>
        <Text size="sm" c="dimmed">
          {t.drop}
        </Text>
        {recent.length > 0 && (
          <Stack gap="xs">
            <Title order={2} size="h5">
              {t.recent}
            </Title>
            <Paper withBorder>
              {recent.map((path) => (
                <NavLink
                  key={path}
                  component="button"
                  py={4}
                  label={projectName(path)}
                  description={path}
                  leftSection={<IconFile size={18} stroke={1.5} />}
                  onClick={() => showProject(path)}
                />
              ))}
            </Paper>
          </Stack>
        )}
      </Stack>
    </Container>
  )
}
