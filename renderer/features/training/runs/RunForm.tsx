import { Button, Checkbox, Group, NumberInput, Select } from '@mantine/core'
import { useState } from 'react'
import type { EvaluationSettings } from '../../../../main/hosts/api/types'
import { api } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { optionsOf } from '../../../app/records'
import { terms } from '../terms'
import { runNames } from './names'

const messages = defineMessages({
  en: {
    classifier: 'Classifier',
    estimator: 'Density ratio',
    weighting: 'Weighting',
    leaveOneOut: 'Leave-one-out and oracle',
    run: 'Run',
  },
  ja: {
    classifier: '分類器',
    estimator: '密度比',
    weighting: '重みの付け方',
    leaveOneOut: '1 件抜きとオラクル',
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

export function RunForm({ initial = USUAL }: { initial?: EvaluationSettings }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { seed } = useMessages(terms)
  const [settings, setSettings] = useState(initial)
  const change = (name: keyof EvaluationSettings, value: unknown) =>
    setSettings({ ...settings, [name]: value })
  const evaluate = useJob(api.training.models.evaluate.mutate, {
    onSuccess: () => location.hash.startsWith('#runs') && goTo('runs'),
  })
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      {(['classifier', 'estimator', 'weighting'] as const).map((name) => (
        <Select
          key={name}
          size="xs"
          flex="0 1 210px"
          label={t[name]}
          data={optionsOf<string>(names[`${name}s`])}
          value={settings[name]}
          onChange={(value) => change(name, value)}
        />
      ))}
      <NumberInput
        size="xs"
        w={72}
        label={seed}
        allowDecimal={false}
        allowNegative={false}
        value={settings.seed}
        onChange={(value) => change('seed', Number(value))}
      />
      <Checkbox
        mb={5}
        flex="none"
        label={t.leaveOneOut}
        checked={settings.leaveOneOut}
        onChange={(event) => change('leaveOneOut', event.target.checked)}
      />
      <Button ml="auto" flex="none" loading={evaluate.isPending} onClick={() => evaluate.mutate(settings)}>
        {t.run}
      </Button>
    </Group>
  )
}
