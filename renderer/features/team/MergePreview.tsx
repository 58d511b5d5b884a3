import { List, Text } from '@mantine/core'
import type { MergeSummary } from '../../../main/hosts/api/types'
import { counted, fileName, formatCount } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { entriesOf } from '../../app/records'
import { DataTable } from '../../components/DataTable'
import { CheckResults } from './CheckResults'
import { Owed } from './Owed'

const messages = defineMessages({
  en: {
    changes: 'Changes by annotator',
    annotator: 'Annotator',
    columns: { added: 'New answers', changed: 'Changed', withdrawn: 'Withdrawn', conflicts: 'Conflicts' },
    events: (count: number) => (count === 0 ? 'no new judgment' : counted(count, 'new judgment')),
    part: (title: string, count: string) => `new ${title}: ${count}`,
    kept: (title: string, count: string) => `${title} that differ, where this project’s are kept: ${count}`,
    leftBehind: (kind: string, count: string) => `${kind} results that stay in the file: ${count}`,
    others: {
      labelsChanged: 'Existing labels that change',
      checkAnswers: 'New answers on added check items',
      lists: 'New samples and assignments',
      guidelines: 'New versions of the guidelines',
      golds: 'New gold versions',
      rosterChanges: 'Changes to annotators and assignments',
    },
    setAside: (name: string) => `${name} is set aside, so their answers are kept and count nowhere`,
    owed: 'Who would still owe what',
  },
  ja: {
    changes: '判定者ごとの変更',
    annotator: '判定者',
    columns: { added: '新しい回答', changed: '変更', withdrawn: '取り消し', conflicts: '競合' },
    events: (count) => (count === 0 ? '新しい判定なし' : `新しい判定 ${formatCount(count)} 件`),
    part: (title, count) => `新しい${title} ${count} 件`,
    kept: (title, count) => `内容の違う${title} ${count} 件（このプロジェクトのものを残します）`,
    leftBehind: (kind, count) => `${kind} の実行結果 ${count} 件（マージしません）`,
    others: {
      labelsChanged: '内容が変わるラベル',
      checkAnswers: '追加したチェック項目への新しい回答',
      lists: '新しいサンプルと割り当て',
      guidelines: 'ガイドラインの新しい版',
      golds: '正解データの新しい版',
      rosterChanges: '判定者と割り当ての変更',
    },
    setAside: (name) => `${name} は集計から外されています。回答は保存しますが、数えません`,
    owed: 'マージ後の残り',
  },
})

export function MergePreview({ summary }: { summary: MergeSummary }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const notesOn = ({ added, parts, leftBehind }: MergeSummary['files'][number]) => [
    t.events(added),
    ...parts
      .filter((part) => part.added > 0)
      .map((part) => t.part(localize(part.title), formatCount(part.added))),
    ...parts
      .filter(({ kept }) => kept > 0)
      .map(({ title, kept }) => t.kept(localize(title), formatCount(kept))),
    ...leftBehind.map(({ kind, runs }) => t.leftBehind(kind, formatCount(runs))),
  ]
  return (
    <>
      <List size="sm">
        {summary.files.map((file, index) => (
          <List.Item key={index}>
            <b>{fileName(file.path)}</b>: {notesOn(file).join(' · ')}
          </List.Item>
        ))}
        {entriesOf(t.others)
          .filter(([name]) => summary[name] > 0)
          .map(([name, title]) => (
            <List.Item key={name}>
              {title}: {formatCount(summary[name])}
            </List.Item>
          ))}
        {summary.setAside.map((name) => (
          <List.Item key={name}>{t.setAside(name)}</List.Item>
        ))}
      </List>
      {summary.annotators.length > 0 && (
        <DataTable
          label={t.changes}
          rows={summary.annotators}
          columns={[
            { id: 'annotator', title: t.annotator, render: (row) => row.annotator },
            ...entriesOf(t.columns).map(([id, title]) => ({
              id,
              title,
              numeric: true,
              render: (row: MergeSummary['annotators'][number]) => formatCount(row[id]),
            })),
          ]}
        />
      )}
      <CheckResults rows={summary.checks} />
      {summary.assignments.length > 0 && (
        <>
          <Text size="sm" fw={600}>
            {t.owed}
          </Text>
          <Owed label={t.owed} assignments={summary.assignments} />
        </>
      )}
    </>
  )
}
