import { Button, Group, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Scope } from '../../../main/hosts/api/types'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, formatCount, formatDate } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { notify } from '../../app/notify'
import { entriesOf } from '../../app/records'
import { useSamples } from '../../app/summary'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Panel } from '../../components/Page'
import { Stat } from '../../components/Stat'

const messages = defineMessages({
  en: {
    title: 'Freeze the labels as they stand',
    description:
      'A version never changes. A disagreement with no ruling takes the majority’s answer, and a tie is left out.',
    counts: {
      items: 'Labels',
      unanimous: 'Unanimous',
      adjudicated: 'Adjudicated',
      majority: 'Majority',
      single: 'One annotator',
      leftOut: 'Left out',
    },
    name: 'Name of the version',
    freeze: 'Freeze',
    ask: (name: string) => `Freeze ${name}?`,
    askHelp: (items: number, sample?: string) =>
      `It will hold ${counted(items, 'label')}, of ${sample ?? 'all answered items'}. A version cannot be changed, renamed or removed.`,
    frozen: (name: string, items: number) => `Froze ${name} with ${counted(items, 'label')}.`,
    publish: 'Go to Publish',
    versions: 'Frozen versions',
    version: 'Version',
    kind: 'Kind',
    date: 'Frozen',
    none: 'No version has been frozen yet',
  },
  ja: {
    title: '現在のラベルを版として確定',
    description: '確定した版は変わりません。未裁定の不一致は多数決で決め、同数なら除きます。',
    counts: {
      items: 'ラベル',
      unanimous: '全員一致',
      adjudicated: '裁定',
      majority: '多数決',
      single: '1 人のみ',
      leftOut: '除外',
    },
    name: '版の名前',
    freeze: '確定',
    ask: (name) => `${name} を確定しますか？`,
    askHelp: (items, sample) =>
      `${sample ?? '回答のある全項目'}のラベル ${formatCount(items)} 件を収めます。確定した版は、変更も改名も削除もできません。`,
    frozen: (name, items) => `${name} を確定しました（${formatCount(items)} 件）。`,
    publish: '公開と連携へ',
    versions: '確定した版',
    version: '版',
    kind: '種類',
    date: '確定日時',
    none: '確定した版はまだありません',
  },
})

type Version = Outputs['team']['gold']['versions'][number]

export function GoldVersions({ scope, samplePicker }: { scope: Scope; samplePicker: ReactNode }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const preview = useQuery(trpc.team.gold.preview.queryOptions(scope))
  const versions = useQuery(trpc.team.gold.versions.queryOptions())
  const [typed, setTyped] = useState<string>()
  const [isAsking, setAsking] = useState(false)
  const sample = useSamples().find(({ id }) => id === scope.sample)
  const name = typed ?? `v${(versions.data?.length ?? 0) + 1}`
  const freeze = useJob(api.team.gold.freeze.mutate, {
    onSuccess(gold) {
      notify(t.frozen(gold.name, gold.items))
      setTyped(undefined)
    },
    onSettled: () => setAsking(false),
  })
  const counts = entriesOf(t.counts)
  return (
    <Stack>
      <Panel title={t.title} description={t.description} actions={samplePicker}>
        <Loaded query={preview}>
          {(tally) => (
            <SimpleGrid cols={counts.length} spacing="sm">
              {counts.map(([id, label]) => (
                <Stat key={id} label={label} value={formatCount(tally[id])} />
              ))}
            </SimpleGrid>
          )}
        </Loaded>
        <Group align="flex-end">
          <TextInput
            label={t.name}
            maxLength={80}
            value={name}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button disabled={!preview.data?.items || name.trim() === ''} onClick={() => setAsking(true)}>
            {t.freeze}
          </Button>
          {isAsking && (
            <ConfirmRemoval
              title={t.ask(name)}
              action={t.freeze}
              isRemoving={freeze.isPending}
              onRemove={() => freeze.mutate({ ...scope, name, all: !scope.sample })}
              onClose={() => setAsking(false)}
            >
              {t.askHelp(preview.data?.items ?? 0, sample?.name)}
            </ConfirmRemoval>
          )}
          {freeze.isSuccess && (
            <Button component="a" variant="default" href={screenLink('publish')}>
              {t.publish}
            </Button>
          )}
        </Group>
      </Panel>
      <Loaded query={versions}>
        {(rows) => (
          <DataTable<Version>
            label={t.versions}
            rows={rows}
            empty={t.none}
            columns={[
              { id: 'name', title: t.version, value: (row) => row.name },
              { id: 'kind', title: t.kind, render: (row) => localize(row.title) },
              { id: 'date', title: t.date, render: (row) => formatDate(row.createdAt) },
              ...counts.map(([id, title]) => ({
                id,
                title,
                numeric: true,
                render: (row: Version) => formatCount(row[id]),
              })),
            ]}
          />
        )}
      </Loaded>
    </Stack>
  )
}
