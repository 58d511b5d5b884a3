import { Button, Group, Paper, Text } from '@mantine/core'
import { formatCount, formatPercent } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { useParameter } from '../../app/location'
import { type Decision, formatThreshold, type Summary } from './messages'
import { useExport } from './use-export'

const messages = defineMessages({
  en: {
    label: 'Rows that pass',
    passing: (passing: string, rows: string, share: string, threshold: string) =>
      `${passing} of ${rows} rows (${share}) pass the threshold of ${threshold}.`,
    unreviewed: 'None of them has been reviewed.',
    reviewed: (reviewed: string, confirmed: string, rejected: string) =>
      `Reviewed: ${reviewed}. In the class: ${confirmed}. Not in it, and so not exported: ${rejected}.`,
    set: 'Set the threshold',
    review: 'Review them',
    export: 'Export them…',
    exportTitle: 'Export the rows that pass',
  },
  ja: {
    label: '通過した行',
    passing: (passing, rows, share, threshold) =>
      `${rows} 行のうち ${passing} 行（${share}）がしきい値 ${threshold} を通過します。`,
    unreviewed: 'まだどの行も確認していません。',
    reviewed: (reviewed, confirmed, rejected) =>
      `確認済み ${reviewed} 行、該当 ${confirmed} 行、非該当（書き出しません）${rejected} 行。`,
    set: 'しきい値を決める',
    review: '確認する',
    export: '書き出す…',
    exportTitle: '通過した行を書き出す',
  },
})

/** The decision that the ranking ends in, with the three things to do about it. */
export function Passing({ summary, decision }: { summary: Summary; decision: Decision }) {
  const t = useMessages(messages)
  const [tab, setTab] = useParameter('tab', 'rows')
  const save = useExport(summary)
  const { passing, rows, threshold, reviewed, confirmed, rejected } = decision
  return (
    <Paper withBorder px="sm" py={6} component="section" aria-label={t.label}>
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <div className="figures">
          <Text size="sm" fw={600}>
            {t.passing(
              formatCount(passing),
              formatCount(rows),
              formatPercent(passing / rows),
              formatThreshold(threshold),
            )}
          </Text>
          <Text size="xs" c="dimmed">
            {reviewed === 0
              ? t.unreviewed
              : t.reviewed(formatCount(reviewed), formatCount(confirmed), formatCount(rejected))}
          </Text>
        </div>
        <Group gap={6} wrap="nowrap" flex="none">
          {tab !== 'evaluation' && (
            <Button size="compact-sm" variant="light" onClick={() => setTab('evaluation')}>
              {t.set}
            </Button>
          )}
          {tab !== 'review' && (
            <Button
              size="compact-sm"
              variant="light"
              disabled={passing === 0}
              onClick={() => setTab('review')}
            >
              {t.review}
            </Button>
          )}
          <Button
            size="compact-sm"
            variant="light"
            disabled={passing === rejected}
            onClick={() => save('passing', ['csv', 'xlsx', 'tsv', 'jsonl', 'parquet'], t.exportTitle)}
          >
            {t.export}
          </Button>
        </Group>
      </Group>
      <div data-faults />
    </Paper>
  )
}
