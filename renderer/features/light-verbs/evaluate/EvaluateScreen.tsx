import { Anchor, Box, Button, Group, Select, Stack, Text } from '@mantine/core'
import { IconChartBar, IconExternalLink } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../../app/api'
import { useMessages } from '../../../app/language'
import { goTo, openInNewWindow, screenLink, useParameter } from '../../../app/location'
import { useSamples } from '../../../app/summary'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page } from '../../../components/Page'
import { ExportJudgments } from '../../../core/answers/ExportJudgments'
import { DrawSample } from '../judge/DrawSample'
import { EngineScores } from './EngineScores'
import { messages } from './messages'

const ALL = 'all'

function Engine() {
  const t = useMessages(messages)
  const samples = useSamples('paraphrase')
  const [chosen, choose] = useParameter(
    'sample',
    samples.findLast(({ purpose }) => purpose === 'test')?.id ?? ALL,
  )
  const sample = samples.find(({ id }) => id === chosen)
  const scores = useQuery(trpc.lightVerbs.evaluation.scores.queryOptions({ sample: sample?.id }))
  const scopes = [
    { value: ALL, label: t.everything },
    ...samples.map(({ id, name }) => ({ value: id, label: name })),
  ]
  return (
    <Stack>
      <Group wrap="nowrap">
        <Select aria-label={t.scope} w={220} flex="none" data={scopes} value={chosen} onChange={choose} />
        <Text size="xs" c="dimmed" flex={1}>
          {sample?.purpose === 'test' ? t.estimate : t.notEstimate}{' '}
          {scores.data && scores.data.unpredicted > 0 && t.unpredicted(scores.data.unpredicted)}{' '}
          <Anchor
            inherit
            underline="always"
            href={screenLink('gold', { kind: 'paraphrase', tab: 'systems' })}
          >
            {t.againstGold}
          </Anchor>
        </Text>
        {sample?.purpose !== 'test' && (
          <Box flex="none">
            <DrawSample onDrawn={(queue) => goTo('judge', { queue })} />
          </Box>
        )}
      </Group>
      <Loaded query={scores}>
        {(result) =>
          result.items > 0 ? (
            <EngineScores result={result} list={sample?.id} />
          ) : (
            <Empty icon={IconChartBar} title={t.empty} description={t.emptyHelp}>
              <Button component="a" href={screenLink('judge', sample && { queue: sample.queue })}>
                {t.judge}
              </Button>
            </Empty>
          )
        }
      </Loaded>
    </Stack>
  )
}

export default function EvaluateScreen() {
  const t = useMessages(messages)
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <>
          <Button variant="default" leftSection={<IconExternalLink size={16} />} onClick={openInNewWindow}>
            {t.newWindow}
          </Button>
          <ExportJudgments />
        </>
      }
    >
      <Engine />
    </Page>
  )
}
