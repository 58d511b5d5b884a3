import { Anchor, Button, Group, Select, Stack, Text } from '@mantine/core'
import { IconChartBar } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../../app/api'
import { useLocalize, useMessages } from '../../../app/language'
import { goTo, screenLink, useParameter } from '../../../app/location'
import { useSamples } from '../../../app/summary'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page, Panel } from '../../../components/Page'
import { ExportJudgments } from '../../../core/answers/ExportJudgments'
import { DrawTestSample } from '../judge/DrawSample'
import { sampleTitle } from '../sample-title'
import { EngineScores } from './EngineScores'
import { messages } from './messages'

const ALL = 'all'

function Engine() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const samples = useSamples('paraphrase')
  const [chosen, choose] = useParameter(
    'sample',
    samples.findLast(({ purpose }) => purpose === 'test')?.id ?? ALL,
  )
  const sample = samples.find(({ id }) => id === chosen)
  const scores = useQuery(trpc.lightVerbs.evaluation.scores.queryOptions({ sample: sample?.id }))
  const scopes = [
    { value: ALL, label: t.everything },
    ...samples.map((each) => ({ value: each.id, label: sampleTitle(each) })),
  ]
  return (
    <Stack>
      {!samples.some(({ purpose }) => purpose === 'test') && (
        <Panel
          title={t.toMeasure}
          description={t.drawHelp}
          actions={<DrawTestSample onDrawn={(queue) => goTo('judge', { queue })} />}
        />
      )}
      <Group wrap="nowrap" align="flex-start">
        {samples.length > 0 && (
          <Select aria-label={t.scope} w={220} flex="none" data={scopes} value={chosen} onChange={choose} />
        )}
        <Text size="xs" c="dimmed" flex={1}>
          {Boolean(scores.data?.items) && scores.data?.caveats.map(localize).join(' ')}{' '}
          {sample && Boolean(scores.data?.sample?.unanswered) && (
            <Anchor inherit underline="always" mr="xs" href={screenLink('judge', { queue: sample.queue })}>
              {t.goOn}
            </Anchor>
          )}
          <Anchor
            inherit
            underline="always"
            href={screenLink('gold', { kind: 'paraphrase', tab: 'systems' })}
          >
            {t.againstGold}
          </Anchor>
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
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <>
          <ExportJudgments />
          <Button component="a" href={screenLink('publish')}>
            {t.publish}
          </Button>
        </>
      }
    >
      <Engine />
    </Page>
  )
}
