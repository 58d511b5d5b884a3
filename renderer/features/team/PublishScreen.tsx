import { Button, Checkbox, Group, List, Select, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Localized } from '../../../main/hosts/api/types'
import { api, trpc } from '../../app/api'
import { asFileName } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, language, type Language, useLocalize, useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { Loaded } from '../../components/Loaded'
import { Page, Panel } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { chooseSavePath } from '../../files/choose'
import { OtherTools } from './OtherTools'
import { type Gold, WithGold } from './WithGold'

const messages = defineMessages({
  en: {
    title: 'Publish',
    description: 'Report the project’s results, release a gold version, or exchange data with other tools.',
    tabs: { report: 'Report and release', tools: 'Other tools' },
    contents: 'One new folder, holding',
    files: {
      'report.html': 'every table and chart, in one file that needs no network',
      'tables/': 'each table as CSV, xlsx and LaTeX',
      'charts/': 'each chart as SVG and PNG',
      'text/': 'the statements of method, as plain text and LaTeX',
    },
    release: 'ids, offsets, labels and votes, with no text, for licensed corpora',
    covers: 'The report covers',
    gold: 'The gold version: its agreement, scores, paired tests and guidelines',
    language: 'Language',
    names: 'Show the annotators’ names instead of A1, A2…',
    write: 'Write the report',
    where: 'Name a new folder for the report',
    written: (path: string) => `Done. Open ${path} in any browser.`,
  },
  ja: {
    title: '公開と連携',
    description:
      '結果のレポートと、正解データの配布用ファイルを作ります。他のツールとのデータ交換もここで行います。',
    tabs: { report: 'レポートと配布', tools: '他のツール' },
    contents: '新しいフォルダーに書き出すもの',
    files: {
      'report.html': 'すべての表とグラフ。ネットワークなしで開けます',
      'tables/': '各表の CSV、xlsx、LaTeX',
      'charts/': '各グラフの SVG と PNG',
      'text/': '方法の説明文のテキストと LaTeX',
    },
    release: 'ID、位置、ラベル、各判定。本文を含まないので、再配布できないコーパスにも使えます',
    covers: 'レポートの内容',
    gold: '正解データ: 一致度、成績、検定、ガイドライン',
    language: '言語',
    names: 'A1、A2… の代わりに判定者の名前を載せる',
    write: 'レポートを書き出す',
    where: 'レポート用の新しいフォルダーの名前',
    written: (path) => `書き出しました。${path} をブラウザーで開いてください。`,
  },
})

const LANGUAGES = [
  { value: 'en', label: 'English' },
  { value: 'ja', label: '日本語' },
]

function ReportForm({ gold, picker, results }: { gold?: Gold; picker?: ReactNode; results: Localized[] }) {
  const localize = useLocalize()
  const t = useMessages(messages)
  const [written, setWritten] = useState(language.get())
  const [names, setNames] = useState(false)
  const publish = useJob(api.team.publish.mutate)
  const chooseAndPublish = handler(async () => {
    const folder = await chooseSavePath({
      title: t.where,
      name: gold ? `report-${asFileName(gold.name)}` : 'report',
    })
    if (folder) publish.mutate({ gold: gold?.id, folder, language: written, names })
  })
  return (
    <Panel title={t.contents}>
      <List size="sm" spacing={4}>
        {Object.entries({ ...t.files, ...(gold && { 'release.jsonl, release.csv': t.release }) }).map(
          ([name, about]) => (
            <List.Item key={name}>
              <b>{name}</b> {about}
            </List.Item>
          ),
        )}
      </List>
      <Text size="sm" fw={600}>
        {t.covers}
      </Text>
      <List size="sm" spacing={4}>
        {[...(gold ? [t.gold] : []), ...results.map(localize)].map((title) => (
          <List.Item key={title}>{title}</List.Item>
        ))}
      </List>
      <Group>
        {picker}
        <Select
          label={t.language}
          data={LANGUAGES}
          value={written}
          onChange={(value) => setWritten(value as Language)}
        />
      </Group>
      <Checkbox label={t.names} checked={names} onChange={(event) => setNames(event.currentTarget.checked)} />
      <Button mr="auto" loading={publish.isPending} onClick={chooseAndPublish}>
        {t.write}
      </Button>
      <Text size="sm" role="status">
        {publish.data && t.written(publish.data.report)}
      </Text>
    </Panel>
  )
}

export default function PublishScreen() {
  const t = useMessages(messages)
  const contents = useQuery(trpc.team.reportContents.queryOptions())
  const report = (
    <Loaded query={contents}>
      {(results) => (
        <WithGold isWhole without={results.length > 0 ? <ReportForm results={results} /> : undefined}>
          {(gold, picker) => <ReportForm gold={gold} picker={picker} results={results} />}
        </WithGold>
      )}
    </Loaded>
  )
  return (
    <Page title={t.title} description={t.description}>
      <RoutedTabs titles={t.tabs} panels={{ report, tools: <OtherTools /> }} />
    </Page>
  )
}
