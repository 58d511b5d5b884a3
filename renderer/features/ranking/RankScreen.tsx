import { Button, NativeSelect } from '@mantine/core'
import { IconPlus, IconTable } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../app/api'
import { fileName } from '../../app/format'
import { useIsRunning, useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { useParameter } from '../../app/location'
import { handler } from '../../app/notify'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { chooseFile } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { chooseTable, NewRanking, ReuseModel, type SavedModel } from './NewRanking'
import { RankingMenu } from './RankingMenu'
import { RankingView } from './RankingView'

const messages = defineMessages({
  en: {
    title: 'Rank',
    description: 'The most typical rows come first.',
    which: 'Ranking on show',
    open: 'Open a table',
    empty: 'No table has been ranked yet',
    help: 'Open or drop a CSV, TSV, xlsx, JSONL, Parquet or ARFF file, then pick its class column and the class of interest.',
    sample: 'Try a model-written sample',
    model: 'Use a saved model',
  },
  ja: {
    title: 'ランキング',
    description: 'クラスらしい順に行を並べます。',
    which: '表示するランキング',
    open: '表を開く',
    empty: 'まだランキングがありません',
    help: 'CSV、TSV、xlsx、JSONL、Parquet、ARFF のファイルを開くかドロップして、クラスの列と注目するクラスを選んでください。',
    sample: 'モデルが作ったサンプルで試す',
    model: '保存したモデルを使う',
  },
})

export default function RankScreen() {
  const t = useMessages(messages)
  const rankings = useQuery(trpc.ranking.list.queryOptions())
  const [id, setId] = useParameter('id', '')
  const [chosen, setChosen] = useState<{ path: string; saved?: SavedModel }>()
  const sample = useJob(() => api.ranking.rankDemo.mutate())
  const isSampling = useIsRunning(trpc.ranking.rankDemo)
  const shown = rankings.data?.find((ranking) => String(ranking.id) === id) ?? rankings.data?.[0]
  useFileDrop(([path]) => setChosen({ path: path! }))

  const openTable = handler(async (saved?: SavedModel) => {
    const path = await chooseTable()
    if (path) setChosen({ path, saved })
  })
  const openModel = handler(async () => {
    const model = await chooseFile({ title: t.model, extensions: ['json'] })
    if (model) openTable({ model, name: fileName(model) })
  })
  const close = () => setChosen(undefined)
  const openButton = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => openTable()}>
      {t.open}
    </Button>
  )
  const actions = shown && (
    <>
      <NativeSelect
        aria-label={t.which}
        maw={260}
        value={shown.id}
        data={rankings.data!.map((each) => ({ value: String(each.id), label: each.name }))}
        onChange={(event) => setId(event.target.value)}
      />
      <RankingMenu
        id={shown.id}
        name={shown.name}
        onReuse={() => openTable({ model: shown.id, name: shown.name })}
        onOpenModel={openModel}
      />
      {openButton}
    </>
  )
  const empty = (
    <Empty icon={IconTable} title={t.empty} description={t.help}>
      {openButton}
      <Button
        variant="default"
        loading={sample.isPending || isSampling}
        onClick={() => sample.mutate(undefined)}
      >
        {t.sample}
      </Button>
      <Button variant="subtle" onClick={openModel}>
        {t.model}
      </Button>
    </Empty>
  )
  return (
    <Page title={t.title} description={t.description} actions={actions}>
      <Loaded query={rankings}>{() => (shown ? <RankingView key={shown.id} id={shown.id} /> : empty)}</Loaded>
      {chosen?.saved && (
        <ReuseModel key={chosen.path} path={chosen.path} saved={chosen.saved} onClose={close} />
      )}
      {chosen && !chosen.saved && <NewRanking key={chosen.path} path={chosen.path} onClose={close} />}
    </Page>
  )
}
