import { Autocomplete, Button, Group, NumberInput, Radio, Stack, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Decision } from '../../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../../app/language'
import { keysOf } from '../../../app/records'

const messages = defineMessages({
  en: {
    decision: 'Decision',
    decisions: {
      keep: 'Keep',
      misleading: 'Misleading',
      relabel: 'Relabel',
      downweight: 'Down-weight',
      clear: 'Withdraw mine',
    },
    label: 'New label',
    orSuggested: 'Leave it empty to give each the label that its text suggests.',
    weight: 'Weight',
    reason: 'Reason',
    reasonHelp: 'Optional. It is exported with the decision.',
  },
  ja: {
    decision: '判定',
    decisions: {
      keep: '残す',
      misleading: '除外する',
      relabel: 'ラベル変更',
      downweight: '重みを下げる',
      clear: '自分の判定を消す',
    },
    label: '新しいラベル',
    orSuggested: '空欄にすると、それぞれのテキストから推定したラベルになります。',
    weight: '重み',
    reason: '理由',
    reasonHelp: '任意です。判定と一緒に書き出します。',
  },
})

interface Props {
  labels: string[]
  /** Whether relabelling may be left to the suggestions. */
  maySuggest?: boolean
  mayClear: boolean
  action: string
  isSaving: boolean
  onSave: (decision: Decision) => void
}

export function DecisionForm({ labels, maySuggest, mayClear, action, isSaving, onSave }: Props) {
  const t = useMessages(messages)
  const [decision, setDecision] = useState<Decision['verdict'] | null>(null)
  const [label, setLabel] = useState('')
  const [weight, setWeight] = useState<number | string>(0.1)
  const [reason, setReason] = useState('')
  const isComplete = decision !== null && (decision !== 'relabel' || maySuggest || label.trim() !== '')
  const save = () =>
    onSave({
      verdict: decision!,
      to: label.trim() || undefined,
      weight: weight === '' ? undefined : Number(weight),
      comment: reason.trim() || undefined,
    })
  return (
    <Stack gap="sm">
      <Radio.Group label={t.decision} value={decision} onChange={setDecision}>
        <Group mt={6}>
          {keysOf(t.decisions)
            .filter((value) => mayClear || value !== 'clear')
            .map((value) => (
              <Radio key={value} value={value} label={t.decisions[value]} />
            ))}
        </Group>
      </Radio.Group>
      {decision === 'relabel' && (
        <Autocomplete
          label={t.label}
          description={maySuggest && t.orSuggested}
          data={labels}
          value={label}
          onChange={setLabel}
        />
      )}
      {decision === 'downweight' && (
        <NumberInput label={t.weight} min={0.01} max={0.99} step={0.1} value={weight} onChange={setWeight} />
      )}
      <TextInput
        label={t.reason}
        description={t.reasonHelp}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      <Button ml="auto" disabled={!isComplete} loading={isSaving} onClick={save}>
        {action}
      </Button>
    </Stack>
  )
}
