import { Checkbox, NumberInput, Select, SimpleGrid, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Outputs } from '../../app/api'
import { formatCount, withCount } from '../../app/format'
import { useLocalize, useMessages } from '../../app/language'
import { Panel } from '../../components/Page'
import { AssignFiles, type Plan } from './AssignFiles'
import { messages } from './assign-messages'

const QUEUE_SIZE = 200

const numberIn = (typed: string | number) => (typeof typed === 'number' ? typed : undefined)

type Form = Omit<Plan, 'annotators' | 'overlap'> & { names: string; percent: number }

interface Props {
  sources: Outputs['team']['assignments']['sources']
  /** The id of a sample or a queue. */
  chosen: string
  onChoose: (id: string | null) => void
}

export function AssignForm({ sources, chosen, onChoose }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [form, setForm] = useState<Form>({ names: '', name: '', percent: 100, seed: 0, blind: true })
  const change = (part: Partial<Form>) => setForm((old) => ({ ...old, ...part }))
  const idOf = ({ source }: (typeof sources)[number]) => source.sample ?? source.queue!
  const picked = sources.find((each) => idOf(each) === chosen) ?? sources[0]!
  const { names, percent, ...rest } = form
  const annotators = names.split(/[,、，]/).flatMap((name) => name.trim() || [])
  const whole = { allowDecimal: false, allowNegative: false }
  return (
    <SimpleGrid cols={2}>
      <Panel title={t.plan}>
        <Select
          label={t.source}
          value={idOf(picked)}
          onChange={onChoose}
          data={sources.map((each) => ({
            value: idOf(each),
            label: each.size === null ? localize(each.title) : withCount(localize(each.title), each.size),
          }))}
        />
        <TextInput
          label={t.annotators}
          description={t.annotatorsHelp}
          placeholder="A, B, C"
          value={names}
          onChange={(event) => change({ names: event.currentTarget.value })}
        />
        <SimpleGrid cols={3} verticalSpacing="sm" style={{ alignItems: 'end' }}>
          <NumberInput
            {...whole}
            label={t.size}
            min={1}
            placeholder={formatCount(picked.size ?? QUEUE_SIZE)}
            onChange={(typed) => change({ size: numberIn(typed) || undefined })}
          />
          <NumberInput
            {...whole}
            label={t.overlap}
            suffix="%"
            max={100}
            defaultValue={100}
            onChange={(typed) => change({ percent: numberIn(typed) ?? 0 })}
          />
          <NumberInput
            {...whole}
            label={t.copies}
            placeholder={t.all}
            onChange={(typed) => change({ copies: numberIn(typed) })}
          />
          <TextInput
            label={t.name}
            style={{ gridColumn: 'span 2' }}
            maxLength={80}
            value={form.name}
            onChange={(event) => change({ name: event.currentTarget.value })}
          />
          <NumberInput
            {...whole}
            label={t.seed}
            defaultValue={0}
            onChange={(typed) => change({ seed: numberIn(typed) ?? 0 })}
          />
        </SimpleGrid>
        <Checkbox
          label={t.blind}
          description={t.blindHelp}
          checked={form.blind}
          onChange={(event) => change({ blind: event.currentTarget.checked })}
        />
      </Panel>
      <Panel title={t.files}>
        <AssignFiles plan={{ ...picked.source, ...rest, annotators, overlap: percent / 100 }} />
      </Panel>
    </SimpleGrid>
  )
}
