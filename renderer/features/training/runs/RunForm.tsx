import { Button, Checkbox, Group, NumberInput, Select, Stack, Text, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { EvaluationSettings } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { optionsOf } from '../../../app/records'
import { Advanced } from '../../../components/Advanced'
import type { Overview } from '../TrainingPage'
import { terms } from '../terms'
import { useOneJob } from '../use-one-job'
import { isCrossValidated, runNames } from './names'

const messages = defineMessages({
  en: {
    classifier: 'Classifier',
    estimator: 'Density ratio',
    weighting: 'Weighting',
    leaveOneOut: 'Also try without the misleading instances',
    folds: 'Cross-validation folds',
    optional: 'Optional',
    help: 'A run trains models before and after your work, and scores them on the same instances.',
    weights:
      'The density ratio says how like the target each source instance is, and the weighting turns it into a weight.',
    run: 'Run',
  },
  ja: {
    classifier: '分類器',
    estimator: '密度比',
    weighting: '重みの付け方',
    leaveOneOut: '誤誘導する事例を除いたモデルも試す',
    folds: '交差検証の分割数',
    optional: '省略できます',
    help: '実行すると、作業の前後のモデルを学習し、同じ事例で採点します。',
    weights: '密度比はソースの各事例がどれだけターゲットに似ているかを表し、それを重みに直して使います。',
    run: '実行',
  },
})

const USUAL: EvaluationSettings = {
  classifier: 'default',
  estimator: 'linear',
  weighting: 'three-level',
  leaveOneOut: false,
  seed: 0,
}

/** Shows the run when it is done, unless the user has gone to another screen. */
export const useEvaluate = (onDone?: () => void) =>
  useOneJob(trpc.training.models.evaluate, api.training.models.evaluate.mutate, {
    onSuccess() {
      onDone?.()
      if (location.hash.startsWith('#runs')) goTo('runs')
    },
  })

interface Props {
  initial?: EvaluationSettings
  overview: Overview
  /** On what the run will be scored. */
  note?: ReactNode
}

export function RunForm({ initial = USUAL, overview, note }: Props) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { seed } = useMessages(terms)
  const unnamed = { name: undefined, note: undefined }
  const [settings, setSettings] = useState<EvaluationSettings>({ ...initial, ...unnamed, folds: undefined })
  const change = (name: keyof EvaluationSettings, value: unknown) =>
    setSettings({ ...settings, [name]: value })
  const evaluate = useEvaluate(() => setSettings((old) => ({ ...old, ...unnamed })))
  const hasTarget = overview.roles.target.size > 0
  const choices = ['classifier', ...(hasTarget ? (['estimator', 'weighting'] as const) : [])] as const
  const whole = { size: 'xs', allowDecimal: false, allowNegative: false } as const
  return (
    <Stack gap={2}>
      <Group wrap="nowrap">
        <div style={{ flex: 1 }}>
          <Text size="sm">{t.help}</Text>
          {note}
        </div>
        <Button flex="none" loading={evaluate.isRunning} onClick={() => evaluate.start(settings)}>
          {t.run}
        </Button>
      </Group>
      <Advanced>
        <Group gap="xs" align="flex-end" wrap="nowrap">
          {(['name', 'note'] as const).map((name) => (
            <TextInput
              key={name}
              size="xs"
              flex={name === 'name' ? '0 1 210px' : 1}
              label={names[name]}
              placeholder={t.optional}
              maxLength={name === 'name' ? 200 : 2000}
              value={settings[name] ?? ''}
              onChange={(event) => change(name, event.target.value || undefined)}
            />
          ))}
        </Group>
        <Group gap="xs" align="flex-end">
          {choices.map((name) => (
            <Select
              key={name}
              size="xs"
              w={190}
              label={t[name]}
              data={optionsOf<string>(names[`${name}s`])}
              value={settings[name]}
              onChange={(value) => change(name, value)}
            />
          ))}
          <NumberInput
            {...whole}
            w={80}
            label={seed}
            value={settings.seed}
            onChange={(value) => change('seed', Number(value))}
          />
          <NumberInput
            {...whole}
            w={150}
            min={2}
            max={20}
            label={t.folds}
            placeholder={isCrossValidated(overview) ? '5' : ''}
            value={settings.folds ?? ''}
            onChange={(value) => change('folds', Number(value) || undefined)}
          />
          <Checkbox
            mb={5}
            label={t.leaveOneOut}
            checked={settings.leaveOneOut}
            onChange={(event) => change('leaveOneOut', event.target.checked)}
          />
        </Group>
        {hasTarget && (
          <Text size="xs" c="dimmed">
            {t.weights}
          </Text>
        )}
      </Advanced>
    </Stack>
  )
}
