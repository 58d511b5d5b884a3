import { Group, NumberInput, Select } from '@mantine/core'
import type { InstanceFilter } from '../../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo, useRoute } from '../../../app/location'
import { optionsOf } from '../../../app/records'
import type { Overview } from '../TrainingPage'
import { useWord } from '../WordSelect'
import { terms } from '../terms'

const messages = defineMessages({
  en: {
    role: 'Role',
    reason: 'Flag',
    band: 'Weight level',
    decision: 'Decision',
    minSuspicion: 'Suspicion from',
    any: 'Any',
    decisions: {
      none: 'No decision',
      unsure: 'Unsure',
      disputed: 'Disputed',
      keep: 'Kept',
      misleading: 'Misleading',
      relabel: 'Relabelled',
      downweight: 'Down-weighted',
    },
  },
  ja: {
    role: '役割',
    reason: '指摘',
    band: '重みの段階',
    decision: '判定',
    minSuspicion: '疑わしさの下限',
    any: '指定なし',
    decisions: {
      none: '未判定',
      unsure: '保留',
      disputed: '不一致',
      keep: '残す',
      misleading: '除外',
      relabel: 'ラベル変更',
      downweight: '重みを下げる',
    },
  },
})

/** No value is this, since values are trimmed. */
const ANY = ' '

/** The filter lives in the route, so that other screens can link to a selection. */
export function useFilter(words: string[]): InstanceFilter {
  const { role = 'source', domain, label, flag, band, decision, from } = useRoute().parameters
  const [word] = useWord(words)
  const chosen = Object.entries({ role, domain, label, reason: flag, band, decision })
  const minSuspicion = Number(from) > 0 ? Math.min(1, Number(from) / 100) : undefined
  return { ...Object.fromEntries(chosen.filter(([, value]) => value !== ANY)), word, minSuspicion }
}

export function Filters({ overview, labels }: { overview: Overview; labels: string[] }) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const { parameters } = useRoute()
  const set = (name: string, value: string) => goTo('review', { ...parameters, [name]: value })
  const domains = overview.domains.map(({ name }) => ({ value: name, label: name || names.noDomain }))
  const choices = [
    { name: 'role', label: t.role, data: optionsOf(names.roles), fallback: 'source' },
    { name: 'domain', label: names.domain, data: domains },
    { name: 'label', label: names.label, data: labels },
    { name: 'flag', label: t.reason, data: optionsOf(names.reasons), grow: 1.5 },
    ...(overview.roles.target.size > 0
      ? [{ name: 'band', label: t.band, data: optionsOf(names.bands) }]
      : []),
    { name: 'decision', label: t.decision, data: optionsOf(t.decisions) },
  ]
  return (
    <Group gap="xs" wrap="nowrap" data-filters>
      {choices.map(({ name, label, data, fallback = ANY, grow = 1 }) => (
        <Select
          key={name}
          size="xs"
          flex={grow}
          label={label}
          limit={200}
          data={[{ value: ANY, label: t.any }, ...data]}
          value={parameters[name] ?? fallback}
          onChange={(value) => set(name, value ?? ANY)}
        />
      ))}
      <NumberInput
        size="xs"
        w={110}
        label={t.minSuspicion}
        suffix="%"
        min={0}
        max={100}
        clampBehavior="strict"
        allowNegative={false}
        value={parameters.from ?? ''}
        onValueChange={({ value }, { source }) => source === 'event' && set('from', value)}
      />
    </Group>
  )
}
