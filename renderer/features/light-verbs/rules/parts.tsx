import { Badge, Group, Text } from '@mantine/core'
import type { Outputs } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'

export type PatternRow = Outputs['lightVerbs']['lexicon']['patterns'][number]
export type Reading = Pick<PatternRow, 'forms' | 'arguable'>

/** Leaves room for the screen's heading, its tabs and a table's own controls. */
export const TABLE_HEIGHT = 'calc(100vh - 250px)'

export const shared = defineMessages({
  en: {
    pattern: 'Pattern',
    count: 'In the corpus',
    origin: 'Origin',
    origins: { shipped: 'Shipped', edited: 'Edited', added: 'Added', removed: 'Removed' },
    noForm: 'no form',
    save: 'Save',
    cancel: 'Cancel',
    saved: (what: string) => `Saved ${what}.`,
  },
  ja: {
    pattern: 'パターン',
    count: '頻度',
    origin: '由来',
    origins: { shipped: '同梱', edited: '編集済み', added: '追加', removed: '削除済み' },
    noForm: '言い換えなし',
    save: '保存',
    cancel: 'キャンセル',
    saved: (what) => `「${what}」を保存しました。`,
  },
})

export function OriginMark({ origin }: Pick<PatternRow, 'origin'>) {
  const label = useMessages(shared).origins[origin]
  return origin === 'shipped' ? (
    <Text size="xs" c="dimmed">
      {label}
    </Text>
  ) : (
    <Badge size="sm" color={origin === 'removed' ? 'red' : undefined}>
      {label}
    </Badge>
  )
}

/** Arguable forms follow in grey, with a question mark. */
export function FormList({ forms, arguable }: Reading) {
  const t = useMessages(shared)
  return (
    <Group gap={6}>
      {forms.map((form) => (
        <Badge key={form} radius="sm" fw={500} fz="xs" lang="ja">
          {form}
        </Badge>
      ))}
      <Text size="xs" c="dimmed">
        {[...(forms.length === 0 ? [t.noForm] : []), ...arguable.map((form) => `${form}?`)].join('　')}
      </Text>
    </Group>
  )
}
