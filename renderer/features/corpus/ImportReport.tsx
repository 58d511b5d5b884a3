import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core'
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react'
import { useState } from 'react'
import type { ImportResult } from '../../../main/hosts/api/types'
import { api } from '../../app/api'
import { counted, fileName, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { createProjectStore, screenLink } from '../../app/location'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'

const NOTES_LISTED = 1000
const KEPT_LISTED = 5

const messages = defineMessages({
  en: {
    added: ({ sentences, candidates, files }: ImportResult, isRescan: boolean) =>
      `${isRescan ? 'Rescanned' : 'Added'} ${counted(sentences, 'sentence')} from ${counted(files, 'file')}, with ${counted(candidates, 'candidate')}.`,
    nothing: 'Nothing was added.',
    unchanged: (count: number) => `Already in the corpus: ${counted(count, 'file')}.`,
    replaced: (count: number) => `Earlier version replaced: ${counted(count, 'file')}.`,
    kept: (file: string, shared: number) =>
      `${file}: the text read from this file before is kept${shared > 0 ? `, so about ${counted(shared, 'sentence')} in both are counted twice` : ''}.`,
    removeEarlier: 'Remove the earlier text',
    warning: 'The sentences that only the earlier text has will leave the corpus. Your answers stay.',
    failed: 'Not read',
    skipped: 'Skipped',
    rejected: 'Row left out',
    more: (count: number) => `and ${formatCount(count)} more`,
    judge: 'Start judging',
    close: 'Close',
  },
  ja: {
    added: ({ sentences, candidates, files }, isRescan) =>
      `${formatCount(files)} ファイルの ${formatCount(sentences)} 文を${isRescan ? '再解析' : '追加'}しました。候補は ${formatCount(candidates)} 種類です。`,
    nothing: '追加されたものはありません。',
    unchanged: (count) => `${formatCount(count)} ファイルは追加済みでした。`,
    replaced: (count) => `${formatCount(count)} ファイルは以前の版と置き換えました。`,
    kept: (file, shared) =>
      `${file}: 以前に読み込んだ内容も残しています。${shared > 0 ? `両方にある約 ${formatCount(shared)} 文は 2 回数えられます。` : ''}`,
    removeEarlier: '以前の内容を削除',
    warning: '以前の内容にしかない文はコーパスからなくなります。回答は残ります。',
    failed: '読み込めません',
    skipped: '対象外',
    rejected: '除いた行',
    more: (count) => `ほか ${formatCount(count)} 件`,
    judge: '判定を始める',
    close: '閉じる',
  },
})

interface Report {
  id: number
  result: ImportResult
  isRescan: boolean
  /** Of the earlier texts that it names, those that have been removed since. */
  removed: number[]
}

const reports = createProjectStore<Report[]>([])
let reportsMade = 0

const keptIn = ({ result, removed }: Report) =>
  result.keptBeside.filter(({ source }) => !removed.includes(source))

/** Each thing that an import left out or counted twice, in the same words whichever import met it. */
const troublesOf = (report: Report) => {
  const { failed, skipped, rejectedRows, passedOver } = report.result
  return [failed, skipped, rejectedRows, passedOver, keptIn(report)]
    .flat()
    .map((each) => JSON.stringify(each))
}

/** An earlier report stays for as long as it names something that the new one does not. */
export function showReport(result: ImportResult, isRescan: boolean): void {
  const report = { id: reportsMade++, result, isRescan, removed: [] }
  const repeated = new Set(troublesOf(report))
  reports.set([report, ...reports.get().filter((old) => troublesOf(old).some((each) => !repeated.has(each)))])
}

export function ImportReports() {
  return reports.use().map((report) => <ImportReport key={report.id} report={report} />)
}

/** What an import added, and everything it left out. */
function ImportReport({ report }: { report: Report }) {
  const { id, result, isRescan } = report
  const t = useMessages(messages)
  const localize = useLocalize()
  const { files, unchanged, replaced, failed, skipped, rejectedRows } = result
  const remove = useJob((source: number) => api.corpus.remove.mutate({ sources: [source] }))
  const [doomed, setDoomed] = useState<number>()
  const confirm = (source: number) => {
    const without = (each: Report) => ({ ...each, removed: [...each.removed, source] })
    remove.mutate(source, { onSuccess: () => reports.set(reports.get().map(without)) })
    setDoomed(undefined)
  }
  const kept = keptIn(report)
  const summary = [
    files > 0 ? t.added(result, isRescan) : t.nothing,
    unchanged > 0 && t.unchanged(unchanged),
    replaced > 0 && !isRescan && t.replaced(replaced),
  ]
  const notes = [
    ...failed.map((cause) => `${t.failed}: ${localize(cause)}`),
    ...rejectedRows.map(
      ({ file, line, cause }) => `${t.rejected}: ${fileName(file)}:${line}: ${localize(cause)}`,
    ),
    ...result.passedOver.map(({ file, cause }) => `${fileName(file)}: ${localize(cause)}`),
    ...skipped.map((cause) => `${t.skipped}: ${localize(cause)}`),
  ]
  const hasFaults = failed.length + rejectedRows.length > 0 || kept.some(({ shared }) => shared > 0)
  return (
    <Alert
      color={hasFaults ? 'yellow' : 'teal'}
      icon={hasFaults ? <IconAlertTriangle /> : <IconCheck />}
      py="xs"
      withCloseButton
      closeButtonLabel={t.close}
      onClose={() => reports.set(reports.get().filter((each) => each.id !== id))}
    >
      <Text size="sm">
        {summary.filter(Boolean).join(' ')}{' '}
        {result.candidates > 0 && !isRescan && (
          <Anchor inherit c="inherit" underline="always" href={screenLink('judge')}>
            {t.judge}
          </Anchor>
        )}
      </Text>
      {kept.slice(0, KEPT_LISTED).map(({ file, source, shared }) => (
        <Group key={source} gap="xs">
          <Text size="sm">{t.kept(fileName(file), shared)}</Text>
          <Button
            size="compact-xs"
            variant="default"
            loading={remove.isPending}
            onClick={() => setDoomed(source)}
          >
            {t.removeEarlier}
          </Button>
        </Group>
      ))}
      {kept.length > KEPT_LISTED && <Text size="xs">{t.more(kept.length - KEPT_LISTED)}</Text>}
      {notes.length > 0 && (
        <Stack gap={0} mah={88} tabIndex={0} style={{ overflow: 'auto', overflowWrap: 'anywhere' }}>
          {notes.slice(0, NOTES_LISTED).map((note, index) => (
            <Text key={index} size="xs">
              {note}
            </Text>
          ))}
          {notes.length > NOTES_LISTED && <Text size="xs">{t.more(notes.length - NOTES_LISTED)}</Text>}
        </Stack>
      )}
      {doomed !== undefined && (
        <ConfirmRemoval
          title={t.removeEarlier}
          onRemove={() => confirm(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {t.warning}
        </ConfirmRemoval>
      )}
    </Alert>
  )
}
