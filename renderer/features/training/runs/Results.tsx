import { Alert, Button, Stack } from '@mantine/core'
import { IconChartDots, IconHelp } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink, useParameter } from '../../../app/location'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { LockTestSet } from '../LockTestSet'
import type { Overview } from '../TrainingPage'
import { ByWord } from './ByWord'
import { OutcomeExamples } from './OutcomeExamples'
import { RunForm } from './RunForm'
import { StaleNote } from './StaleNote'
import { Systems } from './Systems'
import type { EvaluationRun } from './names'

const messages = defineMessages({
  en: {
    unknown: 'Whether anything helped is unknown',
    unknownHelp: 'Only labelled test instances from the target can tell.',
    label: 'Label the test set',
    empty: 'No run yet',
    emptyHelp:
      'A run trains the baseline, weighted and cleaned models, and scores them on the same test instances.',
  },
  ja: {
    unknown: '効果があったかどうかは不明です',
    unknownHelp: '効果は、ターゲットのテストセットにラベルがあって初めて分かります。',
    label: 'テストセットにラベルを付ける',
    empty: 'まだ実行していません',
    emptyHelp: '実行すると、ベースライン・重み付き・点検後のモデルを学習し、同じテスト事例で採点します。',
  },
})

function Unknown({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  if (overview.roles.test.size === 0) {
    return (
      <>
        <Alert color="gray" p="xs" icon={<IconHelp />} title={t.unknown}>
          {t.unknownHelp}
        </Alert>
        <LockTestSet overview={overview} />
      </>
    )
  }
  return (
    <Empty icon={IconHelp} title={t.unknown} description={t.unknownHelp}>
      <Button component="a" href={screenLink('label', { part: 'test' })}>
        {t.label}
      </Button>
    </Empty>
  )
}

function Run({ run }: { run: EvaluationRun }) {
  const [opened, open] = useState<OutcomeChoice>()
  return (
    <>
      {run.isStale && <StaleNote />}
      <Systems run={run} onOpen={open} />
      <ByWord run={run} onOpen={open} />
      {opened && <OutcomeExamples choice={opened} onClose={() => open(undefined)} />}
    </>
  )
}

/** The latest run, or the one that the history opened. */
export function Results({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.models.evaluations.queryOptions())
  const [chosen] = useParameter('run', '')
  const canScore = overview.roles.test.labelled > 0
  return (
    <Loaded query={query}>
      {(runs) => {
        const run = runs.find(({ id }) => String(id) === chosen) ?? (canScore ? runs[0] : undefined)
        return (
          <Stack gap="sm">
            {canScore && <RunForm initial={run?.settings} />}
            {run && <Run key={run.id} run={run} />}
            {!run && canScore && <Empty icon={IconChartDots} title={t.empty} description={t.emptyHelp} />}
            {!run && !canScore && <Unknown overview={overview} />}
          </Stack>
        )
      }}
    </Loaded>
  )
}
