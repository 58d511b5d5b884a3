import { Alert, Button, Group, SimpleGrid, Stack } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { trpc } from '../../../app/api'
import { counted, fileName, formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { createProjectStore, goTo } from '../../../app/location'
import { handler, notify } from '../../../app/notify'
import { RejectedRows } from '../../../components/RejectedRows'
import { TABLE_EXTENSIONS } from '../../../components/table-preview'
import { FirstStep } from '../../../core/home/HomeScreen'
import { chooseFiles } from '../../../files/choose'
import { useFileDrop } from '../../../files/drop'
import { ExportInstances } from '../ExportInstances'
import { type Overview, TrainingPage } from '../TrainingPage'
import { useWord } from '../WordSelect'
import { NotAnalysed, useAnalysis } from '../analysis'
import { DeclareInstanceLabels } from '../label/DeclareInstanceLabels'
import { AddModel } from '../own-models/AddModel'
import { type Added, AddInstances } from './AddInstances'
import { Classes } from './Classes'
import { Domains } from './Domains'
import { Files } from './Files'
import { TellingWords } from './TellingWords'
import { Weights } from './Weights'

const messages = defineMessages({
  en: {
    title: 'Data',
    description: 'Your texts, their labels and their domains.',
    add: 'Add instances',
    added: (count: number) => `Added ${counted(count, 'instance')}.`,
    hasModel: (file: string) => `Some columns of ${file} look like a model’s output.`,
    dismiss: 'Dismiss',
    addModel: 'Add them as a model',
    known: (count: number) => `Already here: ${formatCount(count)}.`,
    filled: (count: number) => `Missing labels filled in: ${formatCount(count)}.`,
    differing: (count: number) =>
      `Labelled otherwise in this file, and left as they were: ${formatCount(count)}.`,
  },
  ja: {
    title: 'データ',
    description: 'テキストと、そのラベルとドメインです。',
    add: '事例を追加',
    added: (count) => `${formatCount(count)} 件の事例を追加しました。`,
    hasModel: (file) => `${file} には、モデルの出力らしい列があります。`,
    dismiss: '閉じる',
    addModel: 'モデルとして追加',
    known: (count) => `${formatCount(count)} 件は追加済みでした。`,
    filled: (count) => `ラベルのなかった ${formatCount(count)} 件にラベルを補いました。`,
    differing: (count) => `${formatCount(count)} 件はこのファイルとラベルが違いますが、元のままにしました。`,
  },
})

function Differences({ overview }: { overview: Overview }) {
  const [word, setWord] = useWord(overview.words)
  const ofWord = { words: overview.words, word, onWord: setWord }
  const hasTarget = overview.roles.target.size > 0
  const { data: step } = useQuery(trpc.training.data.nextStep.queryOptions())
  return (
    <Stack>
      {overview.analysis && step && <FirstStep step={step} />}
      <Domains overview={overview} />
      {!overview.analysis && <NotAnalysed />}
      <SimpleGrid cols={2}>
        <Classes {...ofWord} />
        {overview.analysis && hasTarget && <Weights {...ofWord} />}
        {overview.analysis && hasTarget && <TellingWords />}
        <Files overview={overview} />
      </SimpleGrid>
    </Stack>
  )
}

/** The files added in this window. What was said of one stays through later files and visits to other screens. */
const addedFiles = createProjectStore<Added[]>([])

const amend = (file: string, change: Partial<Added>) =>
  addedFiles.set(addedFiles.get().map((each) => (each.file === file ? { ...each, ...change } : each)))

/** It can only be a model's. */
const isArray = (path: string) => /\.npy(\.gz)?$/i.test(path)

export default function DataScreen() {
  const t = useMessages(messages)
  const analysis = useAnalysis()
  const [waiting, setWaiting] = useState<string[]>([])
  const [hasNews, setHasNews] = useState(false)
  const results = addedFiles.use()
  const [modelPath, setModelPath] = useState<string>()
  const [path] = waiting

  function begin(paths: string[]) {
    setHasNews(false)
    setWaiting(paths.filter((each) => !isArray(each)))
    setModelPath(paths.find(isArray))
  }
  useFileDrop(begin)

  /** Goes on to the next file. After the last, whatever is new is analysed. */
  function finish(result?: Added) {
    const isChanged = hasNews || (result !== undefined && result.added + result.filled > 0)
    setHasNews(isChanged)
    setWaiting(waiting.slice(1))
    if (waiting.length === 1 && isChanged) analysis.start()
    if (!result) return
    addedFiles.set([...addedFiles.get().filter(({ file }) => file !== result.file), result])
    const others = (['known', 'filled', 'differing'] as const).filter((name) => result[name] > 0)
    notify([t.added(result.added), ...others.map((name) => t[name](result[name]))].join(' '))
  }

  const add = (
    <Button
      leftSection={<IconPlus size={16} />}
      onClick={handler(async () => begin(await chooseFiles({ title: t.add, extensions: TABLE_EXTENSIONS })))}
    >
      {t.add}
    </Button>
  )
  return (
    <>
      <TrainingPage
        title={t.title}
        description={t.description}
        emptyAction={add}
        actions={(overview) => (
          <>
            <DeclareInstanceLabels />
            <ExportInstances overview={overview} />
            {add}
          </>
        )}
      >
        {(overview) => (
          <>
            {results.map(({ file, rejected }) => (
              <RejectedRows
                key={file}
                file={fileName(file)}
                rejected={rejected}
                onClose={() => amend(file, { rejected: [] })}
              />
            ))}
            {results
              .filter(({ hasUnreadModel }) => hasUnreadModel)
              .map(({ file }) => (
                <Alert
                  key={file}
                  py="xs"
                  withCloseButton
                  closeButtonLabel={t.dismiss}
                  onClose={() => amend(file, { hasUnreadModel: false })}
                >
                  <Group justify="space-between">
                    {t.hasModel(fileName(file))}
                    <Button size="xs" onClick={() => setModelPath(file)}>
                      {t.addModel}
                    </Button>
                  </Group>
                </Alert>
              ))}
            <Differences overview={overview} />
          </>
        )}
      </TrainingPage>
      {path && <AddInstances key={path} path={path} onAdded={finish} onClose={() => finish()} />}
      {!path && modelPath && (
        <AddModel
          path={modelPath}
          onAdded={({ isChosen }) => {
            amend(modelPath, { hasUnreadModel: false })
            if (isChosen) analysis.start()
            goTo('own-models')
          }}
          onClose={() => setModelPath(undefined)}
        />
      )}
    </>
  )
}
