import { Badge, Divider, Group, Modal, Stack, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import type { InstanceFilter } from '../../../../main/hosts/api/types'
import { api, type Outputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { PassageText } from '../PassageText'
import { terms } from '../terms'
import { Remarks } from '../audit/Remarks'
import { DecisionForm } from './DecisionForm'
import { Evidence } from './Evidence'

const messages = defineMessages({
  en: {
    all: (count: number) => `Decide on ${counted(count, 'instance')}`,
    allHelp:
      'It applies to the source instances that the filter selects, and is undone as one action. Those already decided are left alone, unless you filter by decision.',
    save: 'Save',
    saved: (count: number) => `Saved ${counted(count, 'decision')}.`,
  },
  ja: {
    all: (count) => `${formatCount(count)} 件をまとめて判定`,
    allHelp:
      '絞り込んだソース事例に適用し、1 回の操作で取り消せます。判定済みの事例は、判定で絞り込んだときだけ対象になります。',
    save: '保存',
    saved: (count) => `${formatCount(count)} 件の判定を保存しました。`,
  },
})

export type InstanceRow = Outputs['training']['review']['table']['rows'][number]

/** The labels in use for one word, or for any. */
export const useLabels = (word: string | undefined) =>
  useQuery(trpc.training.review.labels.queryOptions({ word })).data ?? []

export function DecideAll({
  filter,
  count,
  onClose,
}: {
  filter: InstanceFilter
  count: number
  onClose: () => void
}) {
  const t = useMessages(messages)
  const decide = useJob(api.training.review.decideAll.mutate, {
    onSuccess({ added }) {
      notify(t.saved(added))
      onClose()
    },
  })
  return (
    <Modal opened onClose={onClose} title={t.all(count)} size="lg">
      <Text size="sm" c="dimmed" mb="sm">
        {t.allHelp}
      </Text>
      <DecisionForm
        labels={useLabels(filter.word)}
        maySuggest
        mayClear={filter.decision !== undefined}
        action={t.save}
        isSaving={decide.isPending}
        onSave={(decision) => decide.mutate({ ...filter, ...decision, shown: count })}
      />
    </Modal>
  )
}

export function DecideOne({ row, onClose }: { row: InstanceRow; onClose: () => void }) {
  const t = useMessages(messages)
  const decide = useMutation(trpc.training.review.decideOne.mutationOptions({ onSuccess: onClose }))
  const names = useMessages(terms)
  const labels = useLabels(row.word)
  const whole = useQuery(
    trpc.training.review.passage.queryOptions({ key: row.key }, { placeholderData: undefined }),
  )
  return (
    <Modal opened onClose={onClose} title={row.id} size={860}>
      <Stack gap="sm">
        <Text fz={16} c="bright" style={{ whiteSpace: 'pre-line' }}>
          <PassageText passage={whole.data ?? row} />
        </Text>
        <Group gap="xs">
          {row.label !== null && (
            <Badge size="lg" variant="filled">
              {row.label}
            </Badge>
          )}
          <Text size="sm" c="dimmed">
            {row.given !== null && row.given !== row.label && `${names.was(row.given)} · `}
            {names.weight} {row.weight}
          </Text>
        </Group>
        <Remarks instance={row.key} label={row.label} />
        {row.role === 'source' && (
          <>
            <Evidence instance={row.key} label={row.label} />
            <Divider />
            <DecisionForm
              labels={labels}
              mayClear
              action={t.save}
              isSaving={decide.isPending}
              onSave={(decision) => decide.mutate({ key: row.key, ...decision })}
            />
          </>
        )}
      </Stack>
    </Modal>
  )
}
