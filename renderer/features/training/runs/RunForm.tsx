import { Button, Checkbox, Group, NumberInput, Select, TextInput } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { useState } from 'react'
import type { EvaluationSettings } from '../../../../main/hosts/api/types'
import { api } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { optionsOf } from '../../../app/records'
import type { Overview } from '../TrainingPage'
import { terms } from '../terms'
import { isCrossValidated, runNames } from './names'

const messages = defineMessages({
  en: {
    classifier: 'Classifier',
    estimator: 'Density ratio',
    weighting: 'Weighting',
    leaveOneOut: 'Leave-one-out and oracle',
    folds: 'Cross-validation folds',
    optional: 'Optional',
    advanced: 'Advanced',
    run: 'Run',
  },
  ja: {
    classifier: '分類器',
    estimator: '密度比',
    weighting: '重みの付け方',
    leaveOneOut: '1 件抜きとオラクル',
    folds: '交差検証の分割数',
    optional: '省略できます',
    advanced: '詳細設定',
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
  useJob(api.training.models.evaluate.mutate, {
    onSuccess() {
      onDone?.()
      if (location.hash.startsWith('#runs')) goTo('runs')
    },
  })

export function RunForm({ initial = USUAL, overview }: { initial?: EvaluationSettings; overview: Overview }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { seed } = useMessages(terms)
  const unnamed = { name: undefined, note: undefined }
  const [settings, setSettings] = useState<EvaluationSettings>({ ...initial, ...unnamed, folds: undefined })
  const [isAdvanced, { toggle }] = useDisclosure()
  const change = (name: keyof EvaluationSettings, value: unknown) =>
    setSettings({ ...settings, [name]: value })
  const evaluate = useEvaluate(() => setSettings((old) => ({ ...old, ...unnamed })))
  const choices = [
    'classifier',
    ...(overview.roles.target.size > 0 ? (['estimator', 'weighting'] as const) : []),
  ] as const
  const whole = { size: 'xs', allowDecimal: false, allowNegative: false } as const
  return (
    <>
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
        <Button flex="none" variant="subtle" aria-expanded={isAdvanced} onClick={toggle}>
          {t.advanced}
        </Button>
        <Button flex="none" loading={evaluate.isPending} onClick={() => evaluate.mutate(settings)}>
          {t.run}
        </Button>
      </Group>
      {isAdvanced && (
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
      )}
    </>
  )
}
