import { Alert, Button, Group, Text } from '@mantine/core'
import { IconBooks, IconFilePlus, IconFolderPlus, IconRefresh } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { Empty } from '../../components/Empty'
import { Loaded, Loading } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { chooseFiles, chooseFolder } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { AddDialog } from './AddDialog'
import { Candidates } from './Candidates'
import { Discovery } from './Discovery'
import { Funnel, type Overview } from './Funnel'
import { ImportReports, showReport } from './ImportReport'
import { Search } from './Search'
import { Sources } from './Sources'

const messages = defineMessages({
  en: {
    title: 'Corpus',
    description: 'Your text, and its candidates: phrases such as 影響を与える that one verb might replace.',
    addFiles: 'Add files',
    addFolder: 'Add a folder',
    empty: 'No text yet',
    howToAdd:
      'Drop Japanese text here, or choose files or a folder. Plain or gzipped text, Word, PDF, HTML, Markdown, subtitles, Aozora Bunko, MeCab, CoNLL-U, KNP, JSON, CSV and Excel are read as they are.',
    stale: (count: number) =>
      `The lexicon or the corpus has changed since ${counted(count, 'file')} ${count === 1 ? 'was' : 'were'} read. A rescan brings the candidates and their examples up to date.`,
    rescan: 'Rescan',
    tabs: {
      candidates: 'Candidates',
      search: 'Search sentences',
      sources: 'Files',
      discover: 'New patterns',
    },
  },
  ja: {
    title: 'コーパス',
    description:
      '追加したテキストと、その中の候補（「影響を与える」のように、動詞 1 語で言えるかもしれない句）です。',
    addFiles: 'ファイルを追加',
    addFolder: 'フォルダーを追加',
    empty: 'テキストはまだありません',
    howToAdd:
      '日本語のテキストをここにドロップするか、ファイルかフォルダーを選んでください。テキスト（gzip も可）、Word、PDF、HTML、Markdown、字幕、青空文庫、MeCab、CoNLL-U、KNP、JSON、CSV、Excel をそのまま読み込めます。',
    stale: (count) =>
      `${formatCount(count)} 件のファイルは、解析後に辞書かコーパスが変わっています。再解析すると候補と用例が最新になります。`,
    rescan: '再解析',
    tabs: { candidates: '候補', search: '文の検索', sources: 'ファイル', discover: '新しいパターン' },
  },
})

function Contents({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const panels = {
    candidates: <Candidates />,
    search: <Search overview={overview} />,
    sources: <Sources />,
    discover: <Discovery />,
  }
  return <RoutedTabs titles={t.tabs} panels={panels} />
}

export default function CorpusScreen() {
  const t = useMessages(messages)
  const query = useQuery(trpc.corpus.overview.queryOptions())
  const [chosen, setChosen] = useState<string[]>([])
  const add = useJob(api.corpus.add.mutate, { onSuccess: (result) => showReport(result, false) })
  const rescan = useJob(() => api.corpus.rescan.mutate({}), {
    onSuccess: (result) => showReport(result, true),
  })
  useFileDrop(setChosen)
  const pickFiles = handler(async () => setChosen(await chooseFiles({ title: t.addFiles })))
  const pickFolder = handler(async () => {
    const folder = await chooseFolder({ title: t.addFolder })
    if (folder) setChosen([folder])
  })
  const buttons = (
    <>
      <Button leftSection={<IconFilePlus size={16} />} onClick={pickFiles}>
        {t.addFiles}
      </Button>
      <Button variant="default" leftSection={<IconFolderPlus size={16} />} onClick={pickFolder}>
        {t.addFolder}
      </Button>
    </>
  )
  const staleNotice = (count: number) => (
    <Alert color="yellow" py="xs" icon={<IconRefresh />} role="status">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">{t.stale(count)}</Text>
        <Button
          size="compact-sm"
          flex="none"
          loading={rescan.isPending}
          onClick={() => rescan.mutate(undefined)}
        >
          {t.rescan}
        </Button>
      </Group>
    </Alert>
  )
  const nothingYet = add.isPending ? (
    <Loading />
  ) : (
    <Empty icon={IconBooks} title={t.empty} description={t.howToAdd}>
      {buttons}
    </Empty>
  )
  return (
    <Page title={t.title} description={t.description} actions={query.data?.sources ? buttons : undefined}>
      <ImportReports />
      <Loaded query={query}>
        {(overview) =>
          overview.sources === 0 ? (
            nothingYet
          ) : (
            <>
              {overview.stale > 0 && staleNotice(overview.stale)}
              <Funnel overview={overview} />
              <Contents overview={overview} />
            </>
          )
        }
      </Loaded>
      {chosen.length > 0 && (
        <AddDialog key={chosen.join()} paths={chosen} onAdd={add.mutate} onClose={() => setChosen([])} />
      )}
    </Page>
  )
}
