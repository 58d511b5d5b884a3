import { Autocomplete, Badge, Button, Group, Modal, Progress, Stack, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../app/api'
import { useJob } from '../../app/jobs'
import { handler, notifySaved } from '../../app/notify'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { chooseFolder } from '../../files/choose'
import type { AssignmentProgress } from '../../../main/hosts/api/types'
import { formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'

const messages = defineMessages({
  en: {
    round: 'Round',
    annotator: 'Annotator',
    progress: 'Progress',
    done: 'Answered',
    owed: 'Still owed',
    complete: 'Complete',
    none: 'Nothing has been assigned yet',
    actions: 'Change',
    withdraw: 'Withdraw',
    withdrawHelp:
      'Nothing of it is owed any more, and its items can be handed out again. Answers in its file still merge.',
    reassign: 'Hand on',
    reassignHelp: (owed: string) =>
      `The ${owed} still owed go into a new file, and this assignment is withdrawn. Give the same name to replace a lost file.`,
    to: 'Hand to',
    write: 'Write the file',
    where: 'Choose a folder for the file',
  },
  ja: {
    round: 'ラウンド',
    annotator: '判定者',
    progress: '進み具合',
    done: '回答済み',
    owed: '残り',
    complete: '完了',
    none: '割り当てはまだありません',
    actions: '変更',
    withdraw: '取り下げる',
    withdrawHelp:
      '残りはなくなり、その項目はふたたび配れるようになります。渡したファイルの回答は、あとからでもマージできます。',
    reassign: '引き継ぐ',
    reassignHelp: (owed) =>
      `残りの ${owed} 件を新しいファイルに書き出し、この割り当ては取り下げます。ファイルをなくした場合は、同じ名前を指定します。`,
    to: '引き継ぐ人',
    write: 'ファイルを書き出す',
    where: 'ファイルを置くフォルダーを選択',
  },
})

interface DialogProps {
  assignment: AssignmentProgress
  onClose: () => void
}

function Withdraw({ assignment: { round, annotator }, onClose }: DialogProps) {
  const t = useMessages(messages)
  const withdraw = useMutation(trpc.team.assignments.withdraw.mutationOptions({ onSuccess: onClose }))
  return (
    <ConfirmRemoval
      title={`${t.withdraw}: ${round} ${annotator}`}
      action={t.withdraw}
      isRemoving={withdraw.isPending}
      onRemove={() => withdraw.mutate({ round, annotator })}
      onClose={onClose}
    >
      {t.withdrawHelp}
    </ConfirmRemoval>
  )
}

function Reassign({ assignment: { round, annotator, owed }, onClose }: DialogProps) {
  const t = useMessages(messages)
  const [to, setTo] = useState('')
  const { data: people = [] } = useQuery(trpc.team.annotators.list.queryOptions())
  const reassign = useJob(api.team.assignments.reassign.mutate, {
    onSuccess([hand]) {
      notifySaved(hand!.file)
      onClose()
    },
  })
  const chooseAndWrite = handler(async () => {
    const folder = await chooseFolder({ title: t.where })
    if (folder) reassign.mutate({ round, annotator, to, folder })
  })
  return (
    <Modal opened title={`${t.reassign}: ${round} ${annotator}`} onClose={onClose}>
      <Stack>
        <Text size="sm">{t.reassignHelp(formatCount(owed))}</Text>
        <Autocomplete
          label={t.to}
          maxLength={100}
          data={people.flatMap((each) => (each.setAside ? [] : each.annotator))}
          value={to}
          onChange={setTo}
        />
        <Button ml="auto" disabled={to.trim() === ''} loading={reassign.isPending} onClick={chooseAndWrite}>
          {t.write}
        </Button>
      </Stack>
    </Modal>
  )
}

interface Props {
  label: string
  assignments: AssignmentProgress[]
  canChange?: boolean
}

export function Owed({ label, assignments, canChange }: Props) {
  const t = useMessages(messages)
  const [open, setOpen] = useState<{ action: 'reassign' | 'withdraw'; assignment: AssignmentProgress }>()
  const Dialog = open?.action === 'withdraw' ? Withdraw : Reassign
  const actions = {
    id: 'actions',
    title: t.actions,
    numeric: true,
    render: (assignment: AssignmentProgress) =>
      assignment.owed > 0 && (
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          {(['reassign', 'withdraw'] as const).map((action) => (
            <Button
              key={action}
              size="compact-xs"
              variant="default"
              aria-label={`${t[action]}: ${assignment.round} ${assignment.annotator}`}
              onClick={() => setOpen({ action, assignment })}
            >
              {t[action]}
            </Button>
          ))}
        </Group>
      ),
  }
  return (
    <>
      {open && <Dialog assignment={open.assignment} onClose={() => setOpen(undefined)} />}
      <DataTable
        label={label}
        rows={assignments}
        empty={t.none}
        columns={[
          { id: 'round', title: t.round, value: (row) => row.round },
          { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
          {
            id: 'progress',
            title: t.progress,
            width: '35%',
            render: ({ annotator, done, total }) => (
              <Progress value={(100 * done) / total} aria-label={`${t.progress}: ${annotator}`} />
            ),
          },
          {
            id: 'done',
            title: t.done,
            numeric: true,
            render: ({ done, total }) => `${formatCount(done)} / ${formatCount(total)}`,
          },
          {
            id: 'owed',
            title: t.owed,
            numeric: true,
            value: (row) => row.owed,
            render: ({ owed }) => (owed === 0 ? <Badge color="teal">{t.complete}</Badge> : formatCount(owed)),
          },
          ...(canChange ? [actions] : []),
        ]}
      />
    </>
  )
}

/** For the home screen. */
export function OwedNow() {
  const label = useMessages({ en: 'What each annotator owes', ja: '判定者ごとの残り' })
  const { data = [] } = useQuery(trpc.team.assignments.progress.queryOptions())
  return data.length > 0 && <Owed label={label} assignments={data} />
}
