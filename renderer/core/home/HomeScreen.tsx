import { Button, Group, Modal, Paper, SimpleGrid, Text } from '@mantine/core'
import { IconArrowRight, IconPlus } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { HeadlineFigure, NextStep, WorkflowName } from '../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../app/api'
import { formatCount, formatPercent, formatScore } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { goTo, screenLink } from '../../app/location'
import { useScreens } from '../../app/navigation'
import { keysOf } from '../../app/records'
import { useSummary } from '../../app/summary'
import { WORKFLOWS } from '../../app/workflows'
import { Loaded } from '../../components/Loaded'
import { Page, Panel } from '../../components/Page'
import { Stat } from '../../components/Stat'
import { FEATURES } from '../../features'
import { WorkflowCards } from '../project/StartCard'
import { Activity } from './Activity'

const messages = defineMessages({
  en: {
    question: 'What do you want to do?',
    drop: 'Choose a job, or drop a file here and Mekiki works out which it is for.',
    description: 'Where each job stands. It follows the work as it is done, in this window or any other.',
    add: 'Add a job',
    next: 'Next step',
    remove: 'Remove this job',
  },
  ja: {
    question: '何をしますか？',
    drop: '作業を選ぶか、ファイルをここにドロップしてください。ファイルの用途は自動で判別します。',
    description: 'それぞれの作業の状況です。ほかのウィンドウでの作業もすぐに反映されます。',
    add: '作業を追加',
    next: '次にすること',
    remove: 'この作業を外す',
  },
})

type Standing = Outputs['workflows']['status'][number]

const FORMATS = {
  count: formatCount,
  share: (value: number | null) => formatPercent(value, 1),
  score: formatScore,
}

function Headline({ title, value, format, interval, meaning, screen }: HeadlineFigure) {
  const localize = useLocalize()
  const text = FORMATS[format]
  return (
    <Stat
      label={localize(title)}
      value={text(value)}
      onOpen={value === null ? undefined : () => goTo(screen)}
      note={interval && `[${text(interval.low)}, ${text(interval.high)}]`}
      meaning={localize(meaning)}
    />
  )
}

function StepButton({ step, variant }: { step: NextStep; variant?: string }) {
  const localize = useLocalize()
  return (
    <Button
      component="a"
      href={screenLink(step.screen)}
      variant={variant}
      size={variant && 'xs'}
      flex="none"
      rightSection={<IconArrowRight size={16} />}
    >
      {localize(step.title)}
    </Button>
  )
}

export function FirstStep({ step }: { step: NextStep }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  return (
    <Paper p="md" component="section" aria-label={t.next} bg="var(--mantine-primary-color-light)">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Text fw={600}>{t.next}</Text>
          <Text size="sm">{localize(step.reason)}</Text>
        </div>
        <StepButton step={step} />
      </Group>
    </Paper>
  )
}

function Job({
  job,
  figures,
  next,
  isFirst,
  onRemove,
}: Standing & { isFirst: boolean; onRemove?: () => void }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const More = FEATURES.find(({ onHome }) => onHome?.workflow === job)?.onHome?.Panel
  const actions = (
    <>
      {onRemove && (
        <Button size="xs" variant="subtle" color="gray" onClick={onRemove}>
          {t.remove}
        </Button>
      )}
      {!isFirst && <StepButton step={next} variant="default" />}
    </>
  )
  return (
    <Panel title={localize(WORKFLOWS[job].wish)} actions={actions}>
      <SimpleGrid cols={figures.length === 4 ? 4 : 3} spacing="sm">
        {figures.map((figure) => (
          <Headline key={figure.title.en} {...figure} />
        ))}
      </SimpleGrid>
      {More && <More />}
    </Panel>
  )
}

export default function HomeScreen() {
  const t = useMessages(messages)
  const summary = useSummary()!
  const screens = useScreens()
  const status = useQuery(trpc.workflows.status.queryOptions())
  const [isAdding, setAdding] = useState(false)
  const choose = useMutation(trpc.workflows.choose.mutationOptions())
  const add = (name: WorkflowName) =>
    choose.mutate({ name }, { onSuccess: () => goTo(screens.find(({ section }) => section === name)!.id) })
  const unused = keysOf(WORKFLOWS).filter((name) => !summary.workflows.some((each) => each.name === name))

  if (!summary.workflows.some(({ name }) => name !== 'papers')) {
    return (
      <Page title={t.question} description={t.drop}>
        <WorkflowCards names={unused} onChoose={add} />
      </Page>
    )
  }
  const adding = unused.length > 0 && (
    <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      {t.add}
    </Button>
  )
  return (
    <Page title={summary.name} description={t.description} actions={adding}>
      <Loaded query={status}>
        {(standings) => {
          const first = standings.toSorted((a, b) => (b.next.urgency ?? 0) - (a.next.urgency ?? 0))[0]
          return (
            <>
              {first && <FirstStep step={first.next} />}
              {standings.map((standing) => (
                <Job
                  key={standing.job}
                  {...standing}
                  isFirst={standing === first}
                  onRemove={
                    summary.workflows.some(({ name, isInUse }) => name === standing.job && !isInUse)
                      ? () => choose.mutate({ name: standing.job, isWanted: false })
                      : undefined
                  }
                />
              ))}
            </>
          )
        }}
      </Loaded>
      <Activity />
      {isAdding && (
        <Modal opened size={820} title={t.add} onClose={() => setAdding(false)}>
          <WorkflowCards names={unused} onChoose={add} />
        </Modal>
      )}
    </Page>
  )
}
