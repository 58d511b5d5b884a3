import { Checkbox, Fieldset, NumberInput, Select, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { api, type Outputs } from '../../app/api'
import { formatCount, withCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { useLocalize, useMessages } from '../../app/language'
import { Advanced } from '../../components/Advanced'
import { Panel } from '../../components/Page'
import { AssignFiles, type Plan, WrittenFiles } from './AssignFiles'
import { CheckChoice } from './CheckChoice'
import { messages } from './assign-messages'

const QUEUE_SIZE = 200

const numberIn = (typed: string | number) => (typeof typed === 'number' ? typed : undefined)

type Form = Omit<Plan, 'annotators' | 'overlap'> & { names: string; percent: number }

interface Props {
  sources: Outputs['team']['assignments']['sources']
  /** The id of a sample or a queue. */
  chosen: string
  onChoose: (id: string | null) => void
  /** Shown when there is nothing to hand out. */
  empty: ReactNode
}

export function AssignForm({ sources: available, chosen, onChoose, empty }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [form, setForm] = useState<Form>({ names: '', name: '', percent: 100, seed: 0, blind: true })
  const [checking, setChecking] = useState<Parameters<typeof CheckChoice>[0]['value']>({})
  const change = (part: Partial<Form>) => setForm((old) => ({ ...old, ...part }))
  const write = useJob(
    ({ plan, folder }: { plan: Plan; folder: string } & Pick<Props, 'sources' | 'chosen'>) =>
      api.team.assignments.write.mutate({ ...plan, folder }),
  )
  // A queue that has been handed out whole is no longer offered, but the form stays as it was sent.
  const isSent = (write.isPending || write.isSuccess) && write.variables.chosen === chosen
  const sources = isSent ? write.variables.sources : available
  const idOf = ({ source }: (typeof sources)[number]) => source.sample ?? source.queue!
  const picked = sources.find((each) => idOf(each) === chosen) ?? sources[0]
  if (!picked) return empty
  const { names, percent, ...rest } = form
  const annotators = names.split(/[,、，]/).flatMap((name) => name.trim() || [])
  const whole = { allowDecimal: false, allowNegative: false }
  const plan = { ...picked.source, ...rest, ...checking, annotators, overlap: percent / 100 }
  function planAnother() {
    write.reset()
    change({ name: '' })
  }
  return (
    <SimpleGrid cols={2}>
      <Panel title={t.plan}>
        <Fieldset variant="unstyled" disabled={isSent}>
          <Stack gap="sm">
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
            <SimpleGrid cols={2} style={{ alignItems: 'end' }}>
              <NumberInput
                {...whole}
                label={t.size}
                description={t.sizeHelp}
                min={1}
                placeholder={
                  picked.size === null && picked.isWhole ? t.all : formatCount(picked.size ?? QUEUE_SIZE)
                }
                onChange={(typed) => change({ size: numberIn(typed) || undefined })}
              />
              <NumberInput
                {...whole}
                label={t.overlap}
                description={t.overlapHelp}
                suffix="%"
                max={100}
                defaultValue={100}
                onChange={(typed) => change({ percent: numberIn(typed) ?? 0 })}
              />
            </SimpleGrid>
            <CheckChoice value={checking} onChange={setChecking} />
            <Checkbox
              label={t.blind}
              description={t.blindHelp}
              checked={form.blind}
              onChange={(event) => change({ blind: event.currentTarget.checked })}
            />
            <Advanced>
              <NumberInput
                {...whole}
                label={t.copies}
                placeholder={t.all}
                defaultValue={form.copies}
                onChange={(typed) => change({ copies: numberIn(typed) })}
              />
              <TextInput
                label={t.name}
                maxLength={80}
                value={form.name}
                onChange={(event) => change({ name: event.currentTarget.value })}
              />
              <NumberInput
                {...whole}
                label={t.seed}
                defaultValue={form.seed}
                onChange={(typed) => change({ seed: numberIn(typed) ?? 0 })}
              />
            </Advanced>
          </Stack>
        </Fieldset>
      </Panel>
      <Panel title={t.files}>
        {isSent && write.isSuccess ? (
          <WrittenFiles hands={write.data} folder={write.variables.folder} onDone={planAnother} />
        ) : (
          <AssignFiles
            plan={plan}
            isWriting={write.isPending}
            onWrite={(folder) => write.mutate({ plan, folder, sources, chosen })}
          />
        )}
      </Panel>
    </SimpleGrid>
  )
}
