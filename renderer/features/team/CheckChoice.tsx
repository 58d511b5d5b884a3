import { NumberInput, Select, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { CheckChoice as Choice } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { fileName } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { TABLE_EXTENSIONS } from '../../components/table-preview'
import { chooseFile } from '../../files/choose'

const messages = defineMessages({
  en: {
    label: 'Check items',
    help: 'Items with known answers, mixed in unmarked. The merge tells how each person did.',
    none: 'None',
    file: 'From a file of answers…',
    rulings: 'From the rulings',
    gold: (name: string) => `From the gold version ${name}`,
    count: 'Checks for each person',
    all: 'All',
    tenth: 'A tenth',
  },
  ja: {
    label: 'チェック項目',
    help: '正解の分かっている項目を、見分けがつかないように混ぜます。成績はマージのときに分かります。',
    none: 'なし',
    file: '正解のファイルから…',
    rulings: '裁定済みの項目から',
    gold: (name) => `正解データ ${name} から`,
    count: '1 人あたりの件数',
    all: 'すべて',
    tenth: '1 割',
  },
})

const GOLD = 'gold:'

export function CheckChoice({ value, onChange }: { value: Choice; onChange: (choice: Choice) => void }) {
  const t = useMessages(messages)
  const { data: versions = [] } = useQuery(trpc.team.gold.versions.queryOptions())
  const { checks, checksFromGold, checksFromRulings, checkCount } = value
  const chosen = checks
    ? 'chosen file'
    : checksFromGold
      ? GOLD + checksFromGold
      : checksFromRulings
        ? 'rulings'
        : 'none'
  const choose = handler(async (id: string | null) => {
    if (id === 'none') onChange({})
    else if (id === 'rulings') onChange({ checksFromRulings: true, checkCount })
    else if (id?.startsWith(GOLD)) onChange({ checksFromGold: id.slice(GOLD.length), checkCount })
    else if (id === 'file') {
      const path = await chooseFile({ title: t.label, extensions: TABLE_EXTENSIONS })
      if (path) onChange({ checks: path, checkCount })
    }
  })
  return (
    <SimpleGrid cols={3} style={{ alignItems: 'end' }}>
      <Select
        label={t.label}
        description={t.help}
        style={{ gridColumn: chosen === 'none' ? 'span 3' : 'span 2' }}
        value={chosen}
        onChange={choose}
        data={[
          { value: 'none', label: t.none },
          ...(checks ? [{ value: 'chosen file', label: fileName(checks) }] : []),
          { value: 'file', label: t.file },
          { value: 'rulings', label: t.rulings },
          ...[...new Set(versions.map(({ name }) => name))].map((name) => ({
            value: GOLD + name,
            label: t.gold(name),
          })),
        ]}
      />
      {chosen !== 'none' && (
        <NumberInput
          label={t.count}
          min={1}
          allowDecimal={false}
          allowNegative={false}
          placeholder={checks ? t.all : t.tenth}
          value={checkCount ?? ''}
          onChange={(typed) => onChange({ ...value, checkCount: Number(typed) || undefined })}
        />
      )}
    </SimpleGrid>
  )
}
