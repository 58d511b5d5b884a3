import { Anchor, Badge, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type MouseEvent, useState } from 'react'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount, formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { PassageList } from '../PassageList'
import { type CheckName, checkTitles } from './checks'

const messages = defineMessages({
  en: {
    twin: (id: string) => `Copy: ${id}`,
    nearTwin: (id: string, similarity: string) => `Near copy: ${id} (${similarity} alike)`,
    otherLabel: (id: string) => `With another label: ${id}`,
    predicted: (label: string) => `The model says ${label}.`,
    gain: (gain: number) => `Gain ${gain}. Without it, these target answers change:`,
    more: (count: number) => `Show ${formatCount(count)} more`,
    won: 'now right',
    lost: 'now wrong',
    test: 'test',
  },
  ja: {
    twin: (id) => `重複: ${id}`,
    nearTwin: (id, similarity) => `ほぼ重複: ${id}（一致率 ${similarity}）`,
    otherLabel: (id) => `ラベルの違う事例: ${id}`,
    predicted: (label) => `モデルの予測は「${label}」です。`,
    gain: (gain) => `除くと正解が ${gain} 件増えます。予測が変わるターゲット:`,
    more: (count) => `ほか ${formatCount(count)} 件を表示`,
    won: '正解に',
    lost: '誤りに',
    test: 'テスト',
  },
})

type Remark = Outputs['training']['audit']['remarks'][number]

const CHANGES_SHOWN = 3

function Changes({ gain, changes }: { gain: number; changes: Remark['changes'] }) {
  const t = useMessages(messages)
  const [isWhole, setIsWhole] = useState(false)
  const lines = changes.slice(0, isWhole ? undefined : CHANGES_SHOWN).map((change) => ({
    passage: change,
    tag: `${change.with} → ${change.without ?? '–'} · ${change.isWon ? t.won : t.lost}`,
    isAgainst: !change.isWon,
  }))
  function showAll(event: MouseEvent) {
    // In a table, a click on the row opens its instance.
    event.stopPropagation()
    setIsWhole(true)
  }
  return (
    <>
      <PassageList title={t.gain(gain)} lines={lines} />
      {changes.length > lines.length && (
        <Anchor component="button" type="button" size="xs" ta="left" onClick={showAll}>
          {t.more(changes.length - lines.length)}
        </Anchor>
      )}
    </>
  )
}

/** What lies behind a remark on an instance with this label: its copy, the model's answer, or the answers that it changes. */
export function RemarkDetail({ remark, label }: { remark: Remark; label: string | null }) {
  const t = useMessages(messages)
  const { figure, twin, predicted, gain, changes } = remark
  if (twin) {
    const { id, similarity } = twin
    const title =
      similarity === null
        ? t.otherLabel(id)
        : similarity < 1
          ? t.nearTwin(id, formatPercent(Math.min(0.99, similarity)))
          : t.twin(id)
    const tag = figure === 'leak' ? t.test : (twin.label ?? '–')
    return (
      <PassageList
        title={title}
        lines={[{ passage: twin, tag, isAgainst: twin.label !== null && twin.label !== label }]}
      />
    )
  }
  if (gain !== null) return <Changes gain={gain} changes={changes} />
  return (
    predicted !== null &&
    predicted !== label && (
      <Text size="xs" c="dimmed">
        {t.predicted(predicted)}
      </Text>
    )
  )
}

/** What the audit found in an instance. Like the evidence, it is fetched apart from the card. */
export function Remarks({ instance, label }: { instance: string; label: string | null }) {
  const titles = useMessages(checkTitles)
  const { data = [] } = useQuery(
    trpc.training.audit.remarks.queryOptions(
      { key: instance },
      { staleTime: 'static', gcTime: 0, placeholderData: undefined },
    ),
  )
  return data.map((remark) => (
    <Group key={remark.figure} gap="sm" wrap="nowrap" align="flex-start">
      <Badge flex="none" color="grape">
        {titles[remark.figure as CheckName]}
      </Badge>
      <Stack gap={2} flex={1} miw={0}>
        <RemarkDetail remark={remark} label={label} />
      </Stack>
    </Group>
  ))
}
