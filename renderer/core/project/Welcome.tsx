import { Button, Container, Group, NavLink, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconFile, IconFolderOpen, IconPlayerPlay, IconPlus, IconSettings } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { WorkflowName } from '../../../main/hosts/api/types'
import icon from '../../../resources/icon.svg'
import { api, trpc } from '../../app/api'
import { commands, commandTitles, projectName } from '../../app/commands'
import { useJob } from '../../app/jobs'
import { defineMessages, language, localize, useMessages } from '../../app/language'
import { showProject } from '../../app/location'
import { handler } from '../../app/notify'
import { changePreferences } from '../../app/preferences'
import { STARTING_WORKFLOWS, WORKFLOWS } from '../../app/workflows'
import { chooseFiles } from '../../files/choose'
import { startWorkflow } from '../../files/drop'
import { StartCard, WorkflowCards } from './StartCard'

const messages = defineMessages({
  en: {
    tagline: 'Build and check Japanese language data. Everything stays on this computer.',
    demo: 'Try the demo',
    demoHelp: 'Try every job on model-written sample data.',
    question: 'What do you want to do?',
    openHelp: 'A .mekiki file: your own, or an assignment you were given.',
    recent: 'Recent projects',
    drop: 'Choose one and then your file, or drop the file anywhere in this window.',
    otherLanguage: '日本語',
  },
  ja: {
    tagline: '日本語の言語データをつくり、確かめる。データはこのコンピューターの外に出ません。',
    demo: 'デモを試す',
    demoHelp: 'モデルが書いたサンプルデータで、すべての作業を試せます。',
    question: '何をしますか？',
    openHelp: '自分の .mekiki ファイルや、渡された担当ファイルを開きます。',
    recent: '最近のプロジェクト',
    drop: '作業を選んでファイルを指定するか、ファイルをこのウィンドウにドロップしてください。',
    otherLanguage: 'English',
  },
})

export function Welcome() {
  const t = useMessages(messages)
  const titles = useMessages(commandTitles)
  const recent = useQuery(trpc.projects.recent.queryOptions()).data ?? []
  const demo = useJob(api.demo.make.mutate, { onSuccess: ({ path }) => showProject(path) })
  const start = handler(async (workflow: WorkflowName) => {
    const paths = await chooseFiles({ title: localize(WORKFLOWS[workflow].wish) })
    if (paths.length > 0) await startWorkflow(workflow, paths)
  })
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
        <Button variant="subtle" color="gray" leftSection={<IconPlus size={16} />} onClick={commands.new}>
          {titles.new}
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
      <Stack gap="lg" mt={4}>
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
        <div data-faults />
        <Stack gap="xs">
          {' '}
          <div>
            <Title order={2} size="h4">
              {t.question}
            </Title>
            <Text size="sm" c="dimmed">
              {t.drop}
            </Text>
          </div>
          <WorkflowCards names={STARTING_WORKFLOWS} onChoose={start} />
        </Stack>
        <SimpleGrid cols={2} spacing="sm">
          <StartCard
            icon={IconPlayerPlay}
            title={t.demo}
            help={t.demoHelp}
            disabled={demo.isPending}
            onClick={() => demo.mutate({ language: language.get() })}
          />
          <StartCard icon={IconFolderOpen} title={titles.open} help={t.openHelp} onClick={commands.open} />
        </SimpleGrid>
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
