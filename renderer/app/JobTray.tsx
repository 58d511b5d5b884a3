import { Affix, Alert, Button, Group, Paper, Progress, Stack, Text } from '@mantine/core'
import { useEffect } from 'react'
import type { JobStatus } from '../../main/hosts/api/types'
import { api } from './api'
import { formatPercent } from './format'
import { isConnected, runningJobs, watchBackend } from './jobs'
import { defineMessages, useLocalize, useMessages } from './language'
import { handler } from './notify'

const messages = defineMessages({
  en: {
    cancel: 'Cancel',
    left: (seconds: number) => (seconds < 90 ? `${seconds} s left` : `${Math.round(seconds / 60)} min left`),
    disconnected:
      'The project cannot be reached. Every answer you saw accepted is saved. Start Mekiki again.',
  },
  ja: {
    cancel: '中止',
    left: (seconds) => (seconds < 90 ? `残り ${seconds} 秒` : `残り ${Math.round(seconds / 60)} 分`),
    disconnected:
      'プロジェクトに接続できません。受け付け済みの回答は保存されています。Mekiki を起動し直してください。',
  },
})

function JobCard({ job }: { job: JobStatus }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { title, stage, fraction, secondsLeft } = job
  return (
    <Paper withBorder shadow="md" p="sm" role="status">
      <Group justify="space-between" wrap="nowrap" mb={6}>
        <Text size="sm" fw={600} truncate>
          {localize(title)}
        </Text>
        <Button
          size="compact-xs"
          variant="default"
          disabled={job.isCommitted}
          onClick={handler(() => api.jobs.cancel.mutate({ job: job.id }))}
        >
          {t.cancel}
        </Button>
      </Group>
      <Progress
        value={(fraction ?? 1) * 100}
        transitionDuration={0}
        animated={fraction === undefined}
        aria-label={localize(title)}
      />
      <Group justify="space-between" wrap="nowrap" mt={6} gap="xs">
        <Text size="xs" c="dimmed" truncate flex={1}>
          {stage && localize(stage)}
        </Text>
        <Text size="xs" c="dimmed" className="figures">
          {fraction !== undefined && formatPercent(fraction)}{' '}
          {secondsLeft !== null && `· ${t.left(secondsLeft)}`}
        </Text>
      </Group>
    </Paper>
  )
}

/** Shows all long work, whichever screen started it, and whether the backend still answers. */
export function JobTray() {
  const t = useMessages(messages)
  const jobs = runningJobs.use()
  const connected = isConnected.use()
  useEffect(() => void watchBackend(), [])
  return (
    <Affix position={{ bottom: 16, right: 16 }} w={360} zIndex={300}>
      <Stack gap="xs">
        {connected ? (
          jobs.map((job) => <JobCard key={job.id} job={job} />)
        ) : (
          <Alert color="red">{t.disconnected}</Alert>
        )}
      </Stack>
    </Affix>
  )
}
