import type { Average } from '../../../main/hosts/api/types'
import { Button, Checkbox, Group, Select, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Scope } from '../../../main/hosts/api/types'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, formatCount, formatDate } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { notify } from '../../app/notify'
import { entriesOf, optionsOf } from '../../app/records'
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
      'A version never changes. A disagreement with no ruling takes the majority’s answer, and a tie is left out. Ratings on a scale are averaged.',
    everyQuestion: 'Every question',
    average: 'Differing ratings become',
    averages: { mean: 'Their mean', median: 'Their median' },
    counts: {
      items: 'Labels',
      unanimous: 'Unanimous',
      adjudicated: 'Adjudicated',
      majority: 'Majority',
      averaged: 'Averaged',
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
    description:
      '確定した版は変わりません。未裁定の不一致は多数決で決め、同数なら除きます。尺度の評価は平均します。',
    everyQuestion: 'すべての質問',
    average: '評価が分かれた項目',
    averages: { mean: '平均値にする', median: '中央値にする' },
    counts: {
      items: 'ラベル',
      unanimous: '全員一致',
      adjudicated: '裁定',
      majority: '多数決',
      averaged: '平均・中央値',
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

interface Props {
  kinds: Outputs['team']['agreement']['kinds']
  scope: Scope
  samplePicker: ReactNode
}

export function GoldVersions({ kinds, scope, samplePicker }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const questions = kinds.filter(({ isDeclared }) => isDeclared)
  const hasOthers = questions.length > 1 && questions.some(({ name }) => name === scope.kind)
  const [wantsAll, setWantsAll] = useState(true)
  const [average, setAverage] = useState<Average>('mean')
  const everyQuestion = hasOthers && wantsAll
  const hasScale = questions.some(
    ({ name, type }) => type === 'scale' && (everyQuestion || name === scope.kind),
  )
  const preview = useQuery(trpc.team.gold.preview.queryOptions({ ...scope, everyQuestion }))
  const versions = useQuery(trpc.team.gold.versions.queryOptions())
  const [typed, setTyped] = useState<string>()
  const [isAsking, setAsking] = useState(false)
  const sample = useSamples().find(({ id }) => id === scope.sample)
  const name = typed ?? `v${new Set(versions.data?.map((each) => each.name)).size + 1}`
  const freeze = useJob(api.team.gold.freeze.mutate, {
    onSuccess(gold) {
      notify(t.frozen(gold.name, gold.items))
      setTyped(undefined)
    },
    onSettled: () => setAsking(false),
  })
  const counts = entriesOf(t.counts).filter(
    ([id]) => id !== 'averaged' || kinds.some(({ type }) => type === 'scale'),
  )
  return (
    <Stack>
      <Panel title={t.title} description={t.description} actions={samplePicker}>
        <Loaded query={preview}>
          {(tally) => (
            <SimpleGrid cols={counts.length} spacing="sm">
              {counts.map(([id, label]) => (
                <Stat key={id} label={label} value={formatCount(tally[id] ?? 0)} />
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
          {hasScale && (
            <Select
              label={t.average}
              data={optionsOf(t.averages)}
              value={average}
              onChange={(value) => setAverage(value as Average)}
            />
          )}
          {hasOthers && (
            <Checkbox
              mb={8}
              label={t.everyQuestion}
              checked={wantsAll}
              onChange={(event) => setWantsAll(event.currentTarget.checked)}
            />
          )}
          <Button disabled={!preview.data?.items || name.trim() === ''} onClick={() => setAsking(true)}>
            {t.freeze}
          </Button>
          {isAsking && (
            <ConfirmRemoval
              title={t.ask(name)}
              action={t.freeze}
              isRemoving={freeze.isPending}
              onRemove={() => freeze.mutate({ ...scope, name, everyQuestion, average, all: !scope.sample })}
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
              ...entriesOf(t.counts)
                .filter(([id]) => id === 'items' || rows.some((row) => row[id]))
                .map(([id, title]) => ({
                  id,
                  title,
                  numeric: true,
                  render: (row: Version) => formatCount(row[id] ?? 0),
                })),
            ]}
          />
        )}
      </Loaded>
    </Stack>
  )
}
