import { Badge, Group, Modal, Stack, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import type { InstanceFilter } from '../../../../main/hosts/api/types'
import { api, type Outputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { Advanced } from '../../../components/Advanced'
import { Named } from '../../../core/review/Named'
import { ReviewDialog } from '../../../core/review/ReviewDialog'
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
    setAside: (role: string) => `${role}. It is neither learned from nor scored, so it needs no answer.`,
    save: 'Save',
    saved: (count: number) => `Saved ${counted(count, 'decision')}.`,
  },
  ja: {
    all: (count) => `${formatCount(count)} 件をまとめて判定`,
    allHelp:
      '絞り込んだソース事例に適用し、1 回の操作で取り消せます。判定済みの事例は、判定で絞り込んだときだけ対象になります。',
    setAside: (role) => `${role}。学習にも採点にも使わないため、回答は要りません。`,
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
  const labels = useLabels(filter.word)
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
      <Named>
        {() => (
          <DecisionForm
            labels={labels}
            maySuggest
            mayClear={filter.decision !== undefined}
            action={t.save}
            isSaving={decide.isPending}
            onSave={(decision) => decide.mutate({ ...filter, ...decision, shown: count })}
          />
        )}
      </Named>
    </Modal>
  )
}

interface RowProps {
  row: InstanceRow
  onClose: () => void
}

/** For what the keys cannot do: another weight, or withdrawing a decision. */
function DecideOne({ row, onClose }: RowProps) {
  const t = useMessages(messages)
  const decide = useMutation(trpc.training.review.decideOne.mutationOptions({ onSuccess: onClose }))
  return (
    <DecisionForm
      labels={useLabels(row.word)}
      mayClear
      action={t.save}
      isSaving={decide.isPending}
      onSave={(decision) => decide.mutate({ key: row.key, ...decision })}
    />
  )
}

function SetAside({ row, onClose }: RowProps) {
  const t = useMessages(messages)
  const names = useMessages(terms)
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
          <Badge size="lg" variant="filled">
            {row.label ?? names.noLabel}
          </Badge>
          <Text size="sm" c="dimmed">
            {t.setAside(names.roles[row.role])}
          </Text>
        </Group>
        <Remarks instance={row.key} label={row.label} />
      </Stack>
    </Modal>
  )
}

/** One row of a table of instances, to give or change its answer. */
export function OpenedInstance({ row, onClose }: RowProps) {
  if (!row.question) return <SetAside row={row} onClose={onClose} />
  return (
    <ReviewDialog item={{ kind: row.question.kind, key: row.key }} onClose={onClose}>
      {row.role === 'source' && (
        <>
          <Evidence instance={row.key} label={row.label} />
          <Advanced>
            <DecideOne row={row} onClose={onClose} />
          </Advanced>
        </>
      )}
    </ReviewDialog>
  )
}
