import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconChartDots, IconHelp } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { formatDate } from '../../../app/format'
import { finishJob } from '../../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { screenLink, useParameter } from '../../../app/location'
import { handler, notifySaved } from '../../../app/notify'
import { Empty } from '../../../components/Empty'
import { ExportDialog, ExportRows } from '../../../components/ExportDialog'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { chooseSavePath } from '../../../files/choose'
import { LockTestSet } from '../LockTestSet'
import type { Overview } from '../TrainingPage'
import { ByWord } from './ByWord'
import { OutcomeExamples } from './OutcomeExamples'
import { RunForm, useEvaluate } from './RunForm'
import { StaleNote } from './StaleNote'
import { Changes, Systems } from './Systems'
import { canScore, type EvaluationRun, isCrossValidated, runNames } from './names'

const messages = defineMessages({
  en: {
    unknown: 'Whether anything helped is unknown',
    unknownHelp: 'Only labelled test instances from the target can tell.',
    label: 'Label the test set',
    empty: 'No run yet',
    emptyHelp: 'Press Run. It needs no settings.',
    crossValidate: 'Cross-validate on the source instead',
    crossValidated: 'No test set is locked, so a run cross-validates on the labelled rows.',
    holdOut: 'Hold out a test set, or use your own split',
    publish: 'Publish…',
    predictions: 'Export the predictions',
    predictionsHelp: 'A row for each scored instance, with its label and every model’s answer.',
  },
  ja: {
    unknown: '効果があったかどうかは不明です',
    unknownHelp: '効果は、ターゲットのテストセットにラベルがあって初めて分かります。',
    label: 'テストセットにラベルを付ける',
    empty: 'まだ実行していません',
    emptyHelp: '「実行」を押してください。設定は要りません。',
    crossValidate: '代わりにソースで交差検証する',
    crossValidated: 'テストセットを固定していないため、ラベル付きの行で交差検証します。',
    holdOut: 'テストセットを取り分ける、または手持ちの分割を使う',
    publish: '公開…',
    predictions: '予測を書き出す',
    predictionsHelp: '採点した事例ごとに、ラベルと各モデルの予測を書き出します。',
  },
})

function Unknown({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const evaluate = useEvaluate()
  const crossValidate = overview.roles.source.labelled > 0 && (
    <Button variant="default" loading={evaluate.isRunning} onClick={() => evaluate.start({ folds: 5 })}>
      {t.crossValidate}
    </Button>
  )
  if (overview.roles.test.size === 0) {
    return (
      <>
        <Alert color="gray" p="xs" icon={<IconHelp />} title={t.unknown}>
          <Group justify="space-between">
            {t.unknownHelp}
            {crossValidate}
          </Group>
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
      {crossValidate}
    </Empty>
  )
}

function OfferHoldOut({ isOpen, toggle }: { isOpen: boolean; toggle: () => void }) {
  const t = useMessages(messages)
  return (
    <Text size="xs" c="dimmed">
      {t.crossValidated}{' '}
      <Anchor
        component="button"
        type="button"
        inherit
        underline="always"
        aria-expanded={isOpen}
        onClick={toggle}
      >
        {t.holdOut}
      </Anchor>
    </Text>
  )
}

function ExportPredictions({ run }: { run: EvaluationRun }) {
  const t = useMessages(messages)
  const save = handler(async (format: string) => {
    const file = await chooseSavePath({
      title: t.predictions,
      name: `predictions-${run.id}.${format}`,
      extensions: [format],
    })
    if (!file) return
    await finishJob(await api.training.models.predictions.mutate({ run: String(run.id), file }))
    notifySaved(file)
  })
  return (
    <ExportDialog title={t.predictions} button={t.predictions}>
      {(close) => (
        <Stack>
          <Text size="sm">{t.predictionsHelp}</Text>
          <ExportRows
            count={run.result.scored}
            onSave={(format) => {
              close()
              save(format)
            }}
          />
        </Stack>
      )}
    </ExportDialog>
  )
}

function Run({ run }: { run: EvaluationRun }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const localize = useLocalize()
  const [opened, open] = useState<OutcomeChoice>()
  const { id, settings, createdAt, answer, cautions } = run
  return (
    <>
      {run.isStale && <StaleNote />}
      <Panel
        title={localize(answer)}
        description={[
          settings.name || names.run(id),
          names.classifiers[settings.classifier],
          formatDate(createdAt),
          settings.note,
        ]
          .filter(Boolean)
          .join(' · ')}
        actions={
          <>
            <ExportPredictions run={run} />
            <Button component="a" variant="light" href={screenLink('publish')}>
              {t.publish}
            </Button>
          </>
        }
      >
        {cautions.map((caution) => (
          <Text key={caution.en} size="xs" c="dimmed">
            {localize(caution)}
          </Text>
        ))}
      </Panel>
      <Systems run={run} onOpen={open} />
      <Changes run={run} />
      <ByWord run={run} onOpen={open} />
      {opened && <OutcomeExamples run={run} choice={opened} onClose={() => open(undefined)} />}
    </>
  )
}

/** The latest run, or the one that the history opened. */
export function Results({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.models.evaluations.queryOptions())
  const [chosen] = useParameter('run', '')
  const isPossible = canScore(overview)
  const [isLocking, { toggle }] = useDisclosure()
  const offer = isCrossValidated(overview) && <OfferHoldOut isOpen={isLocking} toggle={toggle} />
  return (
    <Loaded query={query}>
      {(runs) => {
        const latest = isPossible || runs[0]?.result.design?.scoredOn === 'folds' ? runs[0] : undefined
        const run = runs.find(({ id }) => String(id) === chosen) ?? latest
        return (
          <Stack gap="sm">
            {isPossible && <RunForm initial={run?.settings} overview={overview} note={offer} />}
            {offer && isLocking && <LockTestSet overview={overview} />}
            {run && <Run key={run.id} run={run} />}
            {!run && isPossible && <Empty icon={IconChartDots} title={t.empty} description={t.emptyHelp} />}
            {!isPossible && <Unknown overview={overview} />}
          </Stack>
        )
      }}
    </Loaded>
  )
}
