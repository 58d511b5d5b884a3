import { Button, Group, Select, Stack, Tabs, Text } from '@mantine/core'
import { IconChartBar, IconExternalLink } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../app/api'
import { useMessages } from '../app/language'
import { openInNewWindow, screenLink, useParameter } from '../app/location'
import { Empty } from '../components/Empty'
import { Loaded } from '../components/Loaded'
import { Page } from '../components/Page'
import { useSamples } from '../judge/samples'
import { ExportJudgments } from '../judgments/ExportJudgments'
import { LearningCurve } from '../study/LearningCurve'
import { ModelComparison } from '../study/ModelComparison'
import { EngineScores } from './EngineScores'
import { messages } from './messages'

const ALL = 'all'

function Engine() {
  const t = useMessages(messages)
  const samples = useSamples()
  const [chosen, choose] = useParameter(
    'sample',
    samples.findLast(({ purpose }) => purpose === 'test')?.id ?? ALL,
  )
  const sample = samples.find(({ id }) => id === chosen)
  const scores = useQuery(trpc.evaluation.scores.queryOptions({ list: sample?.id }))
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
          {scores.data && scores.data.unpredicted > 0 && t.unpredicted(scores.data.unpredicted)}
        </Text>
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
  const [tab, setTab] = useParameter('tab', 'engine')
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
      <Tabs value={tab} onChange={setTab}>
        <Tabs.List mb="md">
          {Object.entries(t.tabs).map(([value, label]) => (
            <Tabs.Tab key={value} value={value}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="engine">
          <Engine />
        </Tabs.Panel>
        <Tabs.Panel value="models">
          <ModelComparison />
        </Tabs.Panel>
        <Tabs.Panel value="curve">
          <LearningCurve />
        </Tabs.Panel>
      </Tabs>
    </Page>
  )
}
