import { Alert, Button, Radio, Stack, Text } from '@mantine/core'
import { IconBrain, IconPlus } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../../app/api'
import { formatCount, formatPercent, withCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { handler } from '../../../app/notify'
import { keysOf } from '../../../app/records'
import { ConfirmRemoval, useRemoveColumn } from '../../../components/ConfirmRemoval'
import { type Column, DataTable } from '../../../components/DataTable'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { chooseFiles } from '../../../files/choose'
import { useFileDrop } from '../../../files/drop'
import { TrainingPage } from '../TrainingPage'
import { useAnalysis } from '../analysis'
import { AddModel } from './AddModel'
import { MODEL_EXTENSIONS, outputNames } from './names'

const messages = defineMessages({
  en: {
    title: 'Your models',
    description: 'Let a model that you trained elsewhere find the suspects, and compare it with others.',
    add: 'Add a model',
    empty: 'No model of yours is here yet',
    emptyHelp:
      'Add its out-of-fold probabilities, embeddings, predictions or any score, as a table, Parquet or .npy. Until then Mekiki uses its built-in model.',
    models: 'Models',
    modelsHelp:
      'Agreement is the share of the source’s labels that a model gives too. Each model that gives labels gets a row under “Did it help?”.',
    name: 'Model',
    has: 'Has',
    roles: { source: 'Source', target: 'Target', test: 'Test set' },
    agreement: 'Agreement',
    removeNamed: (name: string) => `Remove ${name}`,
    removeHelp:
      'This takes it out of the project and its automatic backups. Your decisions and past evaluations stay.',
    inSample: (name: string) => `The answers of ${name} look in-sample`,
    inSampleHelp:
      'A model that was trained on these rows agrees with their wrong labels too, so it finds few. Add out-of-fold probabilities under the same name, such as those of cross_val_predict.',
    choice: 'The analysis goes by',
    builtIn: 'Mekiki’s built-in model',
    uses: {
      probabilities: 'Its probabilities find the suspects and what to label next.',
      embedding: 'Its embeddings give the neighbours and the weights, and help to find the suspects.',
      prediction: 'Its predictions help to find the suspects and what to label next.',
      score: 'Its scores order the labelling, and a queue under “Fix wrong labels”.',
    },
    review: 'Review the suspects',
  },
  ja: {
    title: '自分のモデル',
    description: '別の場所で学習したモデルで疑わしい事例を探し、ほかのモデルと比べます。',
    add: 'モデルを追加',
    empty: 'モデルはまだありません',
    emptyHelp:
      '交差検証で得た確率、埋め込み、予測、任意のスコアを、表・Parquet・.npy で追加できます。追加するまでは Mekiki のモデルを使います。',
    models: 'モデル',
    modelsHelp:
      '一致率は、ソースのラベルのうちモデルの答えと同じものの割合です。ラベルを予測するモデルは「効果の測定」に並びます。',
    name: 'モデル',
    has: '内容',
    roles: { source: 'ソース', target: 'ターゲット', test: 'テストセット' },
    agreement: '一致率',
    removeNamed: (name) => `${name} を削除`,
    removeHelp: 'プロジェクトと自動バックアップから外します。判定と過去の評価は残ります。',
    inSample: (name) => `${name} の答えは、学習に使った事例のもののようです`,
    inSampleHelp:
      'これらの行で学習したモデルは誤ったラベルにも同意するため、誤りをほとんど見つけられません。cross_val_predict などで得た確率を、同じ名前で追加してください。',
    choice: '分析に使うモデル',
    builtIn: 'Mekiki のモデル',
    uses: {
      probabilities: '確率から、疑わしい事例と次にラベルを付ける事例を選びます。',
      embedding: '埋め込みから近い事例と重みを求め、疑わしい事例の検出にも使います。',
      prediction: '予測を、疑わしい事例と次にラベルを付ける事例の選択に使います。',
      score: 'スコアの順に、ラベル付けと「ラベルの点検」のキューを並べます。',
    },
    review: '疑わしい事例を点検',
  },
})

type Model = Outputs['training']['ownModels']['list'][number]

function ModelTable({ models }: { models: Model[] }) {
  const t = useMessages(messages)
  const names = useMessages(outputNames)
  const analysis = useAnalysis()
  const [leaving, setLeaving] = useState<Model>()
  const remove = useJob(api.training.ownModels.remove.mutate, {
    onSuccess() {
      if (leaving?.isChosen) analysis.start()
      setLeaving(undefined)
    },
  })
  const columns: Column<Model>[] = [
    {
      id: 'name',
      title: t.name,
      value: ({ name }) => name,
      render: ({ name, files }) => (
        <>
          {name}
          <Text size="xs" c="dimmed">
            {files.join(', ')}
          </Text>
        </>
      ),
    },
    {
      id: 'has',
      title: t.has,
      render: (model) =>
        keysOf(names).map(
          (kind) => model[kind] > 0 && <div key={kind}>{withCount(names[kind], model[kind])}</div>,
        ),
    },
    ...keysOf(t.roles).map((role): Column<Model> => ({
      id: role,
      title: t.roles[role],
      numeric: true,
      render: ({ covers }) => formatCount(covers[role]),
    })),
    {
      id: 'agreement',
      title: t.agreement,
      numeric: true,
      value: ({ agreement }) => agreement,
      render: ({ agreement }) => formatPercent(agreement, 1),
    },
    useRemoveColumn<Model>(setLeaving),
  ]
  return (
    <Panel title={t.models} description={t.modelsHelp}>
      <DataTable label={t.models} columns={columns} rows={models} />
      {leaving && (
        <ConfirmRemoval
          title={t.removeNamed(leaving.name)}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ name: leaving.name })}
          onClose={() => setLeaving(undefined)}
        >
          {t.removeHelp}
        </ConfirmRemoval>
      )}
    </Panel>
  )
}

function Choice({ models }: { models: Model[] }) {
  const t = useMessages(messages)
  const analysis = useAnalysis()
  const choose = useMutation(trpc.training.ownModels.choose.mutationOptions({ onSuccess: analysis.start }))
  const usesOf = (model: Model) =>
    keysOf(t.uses)
      .flatMap((kind) =>
        model[kind] > 0 && (kind !== 'prediction' || model.probabilities === 0) ? t.uses[kind] : [],
      )
      .join(' ')
  const review = (
    <Button component="a" variant="default" href={screenLink('review')}>
      {t.review}
    </Button>
  )
  return (
    <Panel title={t.choice} actions={review}>
      <Radio.Group
        aria-label={t.choice}
        value={models.find(({ isChosen }) => isChosen)?.name ?? ''}
        disabled={analysis.isRunning}
        onChange={(name) => choose.mutate(name ? { name } : { builtIn: true })}
      >
        <Stack gap="xs">
          <Radio value="" label={t.builtIn} />
          {models
            .filter(({ canGuide, isChosen }) => canGuide || isChosen)
            .map((model) => (
              <Radio key={model.name} value={model.name} label={model.name} description={usesOf(model)} />
            ))}
        </Stack>
      </Radio.Group>
    </Panel>
  )
}

export default function ModelsScreen() {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.ownModels.list.queryOptions())
  const analysis = useAnalysis()
  const [[path, ...waiting], setPaths] = useState<string[]>([])
  const [isOutdated, setOutdated] = useState(false)
  useFileDrop(setPaths)

  /** Goes on to the next file. After the last, the instances are analysed if the chosen model has changed. */
  function finish(isChosen = false) {
    const isDue = isOutdated || isChosen
    if (isDue && waiting.length === 0) analysis.start()
    setOutdated(isDue && waiting.length > 0)
    setPaths(waiting)
  }

  const add = (
    <Button
      leftSection={<IconPlus size={16} />}
      onClick={handler(async () =>
        setPaths(await chooseFiles({ title: t.add, extensions: MODEL_EXTENSIONS })),
      )}
    >
      {t.add}
    </Button>
  )
  return (
    <TrainingPage title={t.title} description={t.description} actions={() => query.data?.length !== 0 && add}>
      {() => (
        <>
          <Loaded query={query}>
            {(models) =>
              models.length === 0 ? (
                <Empty icon={IconBrain} title={t.empty} description={t.emptyHelp}>
                  {add}
                </Empty>
              ) : (
                <>
                  {models
                    .filter(({ looksInSample }) => looksInSample)
                    .map(({ name }) => (
                      <Alert key={name} color="orange" title={t.inSample(name)}>
                        {t.inSampleHelp}
                      </Alert>
                    ))}
                  <ModelTable models={models} />
                  <Choice models={models} />
                </>
              )
            }
          </Loaded>
          {path && (
            <AddModel
              key={path}
              path={path}
              onAdded={({ isChosen }) => finish(isChosen)}
              onClose={() => finish()}
            />
          )}
        </>
      )}
    </TrainingPage>
  )
}
