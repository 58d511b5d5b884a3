import { Affix, Alert, Button, Group, Paper, Progress, Stack, Text } from '@mantine/core'
import { useEffect } from 'react'
import type { JobStatus } from '../../main/hosts/api/types'
import { api } from './api'
import { formatPercent } from './format'
import { isConnected, runningJobs, watchBackend } from './jobs'
import { defineMessages, useLocalize, useMessages } from './language'
import { handler, notice } from './notify'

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
    <Paper withBorder shadow="md" p="xs" role="status" style={{ pointerEvents: 'auto' }}>
      <Group justify="space-between" wrap="nowrap" gap={4} mb={6}>
        <Text size="xs" fw={600} lineClamp={2}>
          {localize(title)}
        </Text>
        <Button
          size="compact-xs"
          flex="none"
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
      <Stack mt={6} gap={0}>
        {' '}
        <Text size="xs" c="dimmed" truncate>
          {stage && localize(stage)}
        </Text>
        <Text size="xs" c="dimmed" className="figures">
          {fraction !== undefined && formatPercent(fraction)}{' '}
          {secondsLeft !== null && `· ${t.left(secondsLeft)}`}
        </Text>
      </Stack>
    </Paper>
  )
}

/** At the foot of the navigation: all long work, whichever screen started it, what was last done, and whether the backend still answers. */
export function JobTray() {
  const t = useMessages(messages)
  const jobs = runningJobs.use()
  const done = notice.use()
  const connected = isConnected.use()
  useEffect(() => void watchBackend(), [])
  return (
    <Affix position={{ bottom: 42, left: 6 }} w={192} zIndex={300} style={{ pointerEvents: 'none' }}>
      <Stack gap={6}>
        {done && (
          <Alert
            color="teal"
            p="xs"
            bg="var(--mantine-color-body)"
            variant="outline"
            styles={{ message: { fontSize: 'var(--mantine-font-size-xs)', overflowWrap: 'anywhere' } }}
          >
            {done}
          </Alert>
        )}
        {connected ? (
          jobs.map((job) => <JobCard key={job.id} job={job} />)
        ) : (
          <Alert color="red">{t.disconnected}</Alert>
        )}
      </Stack>
    </Affix>
  )
}
