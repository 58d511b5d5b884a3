import { Badge, Button, Group, Modal, Pill, Select, Stack, Text, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { notify } from '../../app/notify'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { CheckResults } from './CheckResults'
import { Conflicts } from './Conflicts'

const messages = defineMessages({
  en: {
    title: 'Annotators',
    description:
      'Everyone who has answers or an assignment. Each change here can be taken back, and none loses an answer.',
    none: 'No one has answered yet',
    annotator: 'Annotator',
    answers: 'Answers',
    formerNames: 'Former names',
    actions: 'Change',
    isSetAside: 'Set aside',
    cancel: 'Cancel',
    newName: 'New name',
    samePerson: 'The same person as',
    verbs: {
      rename: 'Rename',
      join: 'Join',
      separate: 'Separate',
      setAside: 'Set aside',
      bringBack: 'Bring back',
    },
    help: {
      rename: 'Files that still have the old name merge onto the new one.',
      join: 'Both sets of answers go under the name that you choose. Where they differ on an item, that is a conflict, and neither counts until it is settled.',
      separate: 'The answers given under this name become those of a person of their own again.',
      setAside:
        'Their answers are kept, but count in no label, figure, model or export, and they owe nothing. Frozen versions stay as they are.',
      bringBack: 'Their answers count again, with any that were merged meanwhile.',
    },
    done: (conflicts: number) =>
      conflicts === 0 ? 'Done.' : `Done. ${counted(conflicts, 'conflict')} to settle.`,
  },
  ja: {
    title: '判定者',
    description:
      '回答か割り当てのある全員です。ここでの変更はどれも元に戻せ、回答が失われることはありません。',
    none: 'まだ誰も回答していません',
    annotator: '判定者',
    answers: '回答',
    formerNames: '以前の名前',
    actions: '変更',
    isSetAside: '集計外',
    cancel: 'キャンセル',
    newName: '新しい名前',
    samePerson: '同じ人',
    verbs: {
      rename: '名前を変更',
      join: '統合',
      separate: '分離',
      setAside: '集計から外す',
      bringBack: '集計に戻す',
    },
    help: {
      rename: '以前の名前のままのファイルも、新しい名前でマージされます。',
      join: '両方の回答を、選んだ名前にまとめます。同じ項目で回答が違えば競合になり、解決するまでどちらも数えません。',
      separate: 'この名前で記録された回答を、別の判定者のものに戻します。',
      setAside:
        '回答は残りますが、ラベル、数値、モデル、書き出しのどれにも使われず、割り当ての残りもなくなります。確定した版は変わりません。',
      bringBack: '外している間にマージしたものも含めて、回答をふたたび数えます。',
    },
    done: (conflicts) =>
      conflicts === 0 ? '変更しました。' : `変更しました。競合が ${formatCount(conflicts)} 件あります。`,
  },
})

type Person = Outputs['team']['annotators']['list'][number]

interface Change {
  action: keyof typeof messages.en.verbs
  name: string
}

function ChangeDialog({ action, name, people, onClose }: Change & { people: Person[]; onClose: () => void }) {
  const t = useMessages(messages)
  const [to, setTo] = useState('')
  const change = useJob(api.team.annotators[action].mutate, {
    onSuccess({ conflicts }) {
      notify(t.done(conflicts))
      onClose()
    },
  })
  const others = people.filter((each) => each.annotator !== name && !each.setAside)
  const isIncomplete = (action === 'rename' || action === 'join') && to.trim() === ''
  return (
    <Modal opened title={`${t.verbs[action]}: ${name}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          change.mutate({ name, to })
        }}
      >
        <Stack>
          <Text size="sm">{t.help[action]}</Text>
          {action === 'rename' && (
            <TextInput
              data-autofocus
              label={t.newName}
              maxLength={100}
              value={to}
              onChange={(event) => setTo(event.currentTarget.value)}
            />
          )}
          {action === 'join' && (
            <Select
              label={t.samePerson}
              data={others.map(({ annotator }) => annotator)}
              value={to}
              onChange={(chosen) => setTo(chosen ?? '')}
            />
          )}
          <Group justify="flex-end">
            <Button variant="default" onClick={onClose}>
              {t.cancel}
            </Button>
            <Button type="submit" disabled={isIncomplete} loading={change.isPending}>
              {t.verbs[action]}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}

export default function AnnotatorsScreen() {
  const t = useMessages(messages)
  const people = useQuery(trpc.team.annotators.list.queryOptions())
  const { data: checks = [] } = useQuery(trpc.team.annotators.checks.queryOptions())
  const [change, setChange] = useState<Change>()
  const formerName = (name: string) => (
    <Pill
      key={name}
      withRemoveButton
      removeButtonProps={{ 'aria-label': `${t.verbs.separate}: ${name}`, 'aria-hidden': false, tabIndex: 0 }}
      onRemove={() => setChange({ action: 'separate', name })}
    >
      {name}
    </Pill>
  )
  const button = (action: Change['action'], name: string) => (
    <Button
      size="compact-xs"
      variant="default"
      aria-label={`${t.verbs[action]}: ${name}`}
      onClick={() => setChange({ action, name })}
    >
      {t.verbs[action]}
    </Button>
  )
  return (
    <Page title={t.title} description={t.description}>
      <Loaded query={people}>
        {(rows) => (
          <>
            <DataTable
              label={t.title}
              rows={rows}
              empty={t.none}
              search={rows.length > 15}
              columns={[
                { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
                {
                  id: 'former',
                  title: t.formerNames,
                  render: (row) => <Group gap={4}>{row.formerNames.map(formerName)}</Group>,
                },
                {
                  id: 'answers',
                  title: t.answers,
                  numeric: true,
                  value: (row) => row.answers,
                  render: (row) =>
                    row.setAside ? <Badge color="gray">{t.isSetAside}</Badge> : formatCount(row.answers),
                },
                {
                  id: 'actions',
                  title: t.actions,
                  numeric: true,
                  render: ({ annotator, setAside }) => (
                    <Group gap="xs" justify="flex-end">
                      {button('rename', annotator)}
                      {!setAside && rows.length > 1 && button('join', annotator)}
                      {button(setAside ? 'bringBack' : 'setAside', annotator)}
                    </Group>
                  ),
                },
              ]}
            />
            {change && <ChangeDialog {...change} people={rows} onClose={() => setChange(undefined)} />}
          </>
        )}
      </Loaded>
      <CheckResults rows={checks} />
      <Conflicts />
    </Page>
  )
}
