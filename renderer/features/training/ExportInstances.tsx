import { Checkbox, Radio, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import { api } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { finishJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { handler, notifySaved } from '../../app/notify'
import { keysOf } from '../../app/records'
import { ExportDialog, ExportRows } from '../../components/ExportDialog'
import { chooseSavePath } from '../../files/choose'
import type { Overview } from './TrainingPage'
import { terms } from './terms'

const messages = defineMessages({
  en: {
    title: 'Export instances',
    what: 'What to export',
    scopes: { all: 'Every row', training: 'Rows to train on', predictions: 'Predictions for the target' },
    help: {
      all: 'As they were added and in that order, plus weight, decision and reason.',
      training:
        'One text, label and domain for each row. Leaves out the test set and its copies, and rows that are misleading, unlabelled or in neither domain.',
      predictions:
        'From the default model, trained on the cleaned source and the labels outside the test set.',
    },
    weighted: 'Multiply the weights by the three-level density weights',
    decided: ({ keep, misleading, downweight }: Overview['decided'], corrected: number) =>
      `Decided so far: ${formatCount(keep)} kept, ${formatCount(misleading)} misleading, ${formatCount(corrected)} relabelled, ${formatCount(downweight)} down-weighted.`,
    leftOut: (count: number) => `Left out: ${counted(count, 'row')}.`,
  },
  ja: {
    title: '事例の書き出し',
    what: '書き出すもの',
    scopes: { all: 'すべての行', training: '学習に使う行', predictions: 'ターゲットの予測' },
    help: {
      all: '追加したときの行と順序のまま、重み・判定・理由の列を加えます。',
      training:
        'テキスト・ラベル・ドメインの列を 1 つずつに揃えます。テストセットとその重複、除外した行、ラベルのない行、対象外のドメインの行は含めません。',
      predictions: '点検後のソースとテストセット外のラベルで学習した、標準モデルの予測です。',
    },
    weighted: '密度比による 3 段階の重みを掛ける',
    decided: ({ keep, misleading, downweight }, corrected) =>
      `判定済み: 残す ${formatCount(keep)} 件、除外 ${formatCount(misleading)} 件、ラベル変更 ${formatCount(corrected)} 件、重みを下げる ${formatCount(downweight)} 件。`,
    leftOut: (count) => `含まれない行は ${formatCount(count)} 行です。`,
  },
})

function ExportForm({ overview, onDone }: { overview: Overview; onDone: () => void }) {
  const t = useMessages(messages)
  const { copies } = useMessages(terms)
  const { size, roles, forTraining, forPrediction, corrected, decided, analysis } = overview
  const sizes = { all: size, training: forTraining, predictions: forPrediction }
  const [scope, setScope] = useState<keyof typeof sizes>('all')
  const [isWeighted, setWeighted] = useState(false)
  const predictions = scope === 'predictions'

  const save = handler(async (format: string) => {
    onDone()
    const name = `${predictions ? 'predictions' : 'instances'}.${format}`
    const file = await chooseSavePath({ title: t.title, name, extensions: [format] })
    if (!file) return
    const plan = { file, predictions, training: scope === 'training', weighted: isWeighted && !predictions }
    await finishJob(await api.training.data.export.mutate(plan))
    notifySaved(file)
  })

  return (
    <Stack>
      <Radio.Group label={t.what} value={scope} onChange={setScope}>
        {keysOf(sizes).map((value) => (
          <Radio key={value} mt="xs" value={value} label={t.scopes[value]} description={t.help[value]} />
        ))}
      </Radio.Group>
      <Checkbox
        label={t.weighted}
        disabled={predictions || !analysis}
        checked={isWeighted}
        onChange={(event) => setWeighted(event.target.checked)}
      />
      <Text size="sm" c="dimmed">
        {t.decided(decided, corrected)} {t.leftOut(size - sizes[scope])}{' '}
        {scope === 'training' && roles.copy.size > 0 && copies(roles.copy.size)}
      </Text>
      <ExportRows count={sizes[scope]} onSave={save} />
    </Stack>
  )
}

export function ExportInstances({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  return (
    <ExportDialog title={t.title}>
      {(close) => <ExportForm overview={overview} onDone={close} />}
    </ExportDialog>
  )
}
