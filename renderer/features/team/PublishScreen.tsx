import { Button, Checkbox, Group, List, Select, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { api } from '../../app/api'
import { useJob } from '../../app/jobs'
import { defineMessages, language, type Language, useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { Page, Panel } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { chooseSavePath } from '../../files/choose'
import { OtherTools } from './OtherTools'
import { type Gold, WithGold } from './WithGold'

const messages = defineMessages({
  en: {
    title: 'Publish',
    description: 'Report on a gold version, release it, or exchange data with other tools.',
    tabs: { report: 'Report and release', tools: 'Other tools' },
    contents: 'One new folder, holding',
    files: {
      'report.html': 'agreement, scores, paired tests and the guidelines, in one file that needs no network',
      'tables/': 'each table as CSV, xlsx and LaTeX',
      'charts/': 'each chart as SVG and PNG',
      'release.jsonl, release.csv': 'ids, offsets, labels and votes, with no text, for licensed corpora',
    },
    language: 'Language',
    names: 'Show the annotators’ names instead of A1, A2…',
    write: 'Write the report',
    where: 'Name a new folder for the report',
    written: (path: string) => `Done. Open ${path} in any browser.`,
  },
  ja: {
    title: '公開と連携',
    description: '正解データのレポートと配布用ファイルを作ります。他のツールとのデータ交換もここで行います。',
    tabs: { report: 'レポートと配布', tools: '他のツール' },
    contents: '新しいフォルダーに書き出すもの',
    files: {
      'report.html': '一致度、成績、検定、ガイドライン。ネットワークなしで開けます',
      'tables/': '各表の CSV、xlsx、LaTeX',
      'charts/': '各グラフの SVG と PNG',
      'release.jsonl, release.csv':
        'ID、位置、ラベル、各判定。本文を含まないので、再配布できないコーパスにも使えます',
    },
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

function ReportForm({ gold, picker }: { gold: Gold; picker: ReactNode }) {
  const t = useMessages(messages)
  const [written, setWritten] = useState(language.get())
  const [names, setNames] = useState(false)
  const publish = useJob(api.team.publish.mutate)
  const chooseAndPublish = handler(async () => {
    const folder = await chooseSavePath({
      title: t.where,
      name: `report-${gold.name.replace(/[\\/:*?"<>|]/g, '_')}`,
    })
    if (folder) publish.mutate({ gold: gold.id, folder, language: written, names })
  })
  return (
    <Panel title={t.contents}>
      <List size="sm" spacing={4}>
        {Object.entries(t.files).map(([name, about]) => (
          <List.Item key={name}>
            <b>{name}</b> {about}
          </List.Item>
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
  const report = <WithGold>{(gold, picker) => <ReportForm gold={gold} picker={picker} />}</WithGold>
  return (
    <Page title={t.title} description={t.description}>
      <RoutedTabs titles={t.tabs} panels={{ report, tools: <OtherTools /> }} />
    </Page>
  )
}
