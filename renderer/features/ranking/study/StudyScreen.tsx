import { Button, Modal, Stack, Tabs, Text } from '@mantine/core'
import { IconAdjustments, IconFlask } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ConditionResult, StudyDesign } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { counted } from '../../../app/format'
import { useIsRunning, useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { useParameter } from '../../../app/location'
import { Advanced } from '../../../components/Advanced'
import { PAPER, WORDS } from '../messages'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page, Panel } from '../../../components/Page'
import { AucTable } from './AucTable'
import { ConditionDetails } from './ConditionDetails'
import { DesignForm } from './DesignForm'

const messages = defineMessages({
  en: {
    title: 'Synthetic study',
    description: `The three experiments of “${PAPER}”, rerun on flowers generated from the Iris data.`,
    again: 'Run with other settings',
    run: 'Run the study',
    empty: 'The study has not been run yet',
    help: 'It takes a few seconds, and shows how each estimator copes with rare and unseen values, beside the published figures.',
    tabs: ['1. Known classes', '2. A new class', '3. Noisy attributes'],
    experiments: [
      'Virginica against versicolor, both seen in training',
      'Setosa, absent from training, joins the test as a negative',
      'With setosa, and four more attributes blurred by σ',
    ],
    auc: (repeats: number, seed: number) =>
      `AUC is the chance that a virginica outranks another flower. Each is the mean of ${counted(repeats, 'draw')} of the data, from seed ${seed}. The published figure is in parentheses, and each column's best is bold.`,
    conditions:
      'A column gives the number of ranges (bins) that each attribute is cut into, and the ratio of virginica to versicolor in training, or else the spread σ of the added attributes.',
  },
  ja: {
    title: '人工データの実験',
    description: `論文 “${PAPER}” の 3 つの実験を、Iris（アヤメ）から生成したデータで再現します。`,
    again: '設定を変えて実行',
    run: '実験を実行',
    empty: 'まだ実験を実行していません',
    help: '数秒で終わります。まれな値や未出現の値に各推定法がどれだけ強いかを、論文の数値と並べて示します。',
    tabs: ['1. 既知のクラス', '2. 未知のクラス', '3. ノイズのある属性'],
    experiments: [
      '訓練に含まれる virginica と versicolor を見分ける',
      '訓練にない setosa を、負例としてテストに加える',
      'setosa に加えて、σ でぼかした 4 つの属性を足す',
    ],
    auc: (repeats, seed) =>
      `AUC は、virginica がほかの花より上位になる確率です。シード ${seed} で ${repeats} 回生成したデータの平均を示します。括弧内は発表された値、太字は各列の最良値です。`,
    conditions:
      '各列は、属性を区切る範囲（ビン）の数と訓練での virginica と versicolor の比、または追加した属性のばらつき σ です。',
  },
})

interface Study {
  design: StudyDesign
  conditions: ConditionResult[]
}

function Results({ design, conditions }: Study) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const [tab, setTab] = useParameter('experiment', '1')
  const experiments = [...new Set(conditions.map(({ experiment }) => experiment))]
  const shown = experiments.find((experiment) => String(experiment) === tab) ?? 1
  const own = conditions.filter(({ experiment }) => experiment === shown)
  return (
    <Tabs value={String(shown)} onChange={setTab}>
      <Tabs.List mb="md">
        {experiments.map((experiment) => (
          <Tabs.Tab key={experiment} value={String(experiment)}>
            {t.tabs[experiment - 1]}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={String(shown)}>
        <Stack>
          <Panel title={t.experiments[shown - 1]!} description={t.auc(design.repeats, design.seed)}>
            <AucTable conditions={own} />
            <Text size="xs" c="dimmed">{`${t.conditions} ${words.estimators}`}</Text>
          </Panel>
          <ConditionDetails key={JSON.stringify([shown, design])} conditions={own} />
        </Stack>
      </Tabs.Panel>
    </Tabs>
  )
}

export default function StudyScreen() {
  const t = useMessages(messages)
  const paper = useQuery(trpc.ranking.paperDesign.queryOptions())
  const study = useQuery(trpc.ranking.lastStudy.queryOptions())
  const [isEditing, setEditing] = useState(false)
  const run = useJob((design: StudyDesign) => api.ranking.study.mutate(design), {
    onSuccess: () => setEditing(false),
  })
  const isRunning = useIsRunning(trpc.ranking.study) || run.isPending
  const again = (
    <Button
      variant="default"
      leftSection={<IconAdjustments size={16} />}
      loading={isRunning}
      onClick={() => setEditing(true)}
    >
      {t.again}
    </Button>
  )
  const start = (design: StudyDesign) => (
    <>
      <Empty icon={IconFlask} title={t.empty} description={t.help}>
        <Button loading={isRunning} onClick={() => run.mutate(design)}>
          {t.run}
        </Button>
      </Empty>
      <Advanced>
        <DesignForm design={design} paper={design} isRunning={isRunning} onRun={run.mutate} />
      </Advanced>
    </>
  )
  return (
    <Page title={t.title} description={t.description} actions={study.data && again}>
      <Loaded query={paper}>
        {(design) => (
          <Loaded query={study}>
            {(last) =>
              last ? (
                <>
                  <Results {...last} />
                  {isEditing && (
                    <Modal opened size="xl" title={t.again} onClose={() => setEditing(false)}>
                      <DesignForm
                        design={last.design}
                        paper={design}
                        isRunning={isRunning}
                        onRun={run.mutate}
                      />
                    </Modal>
                  )}
                </>
              ) : (
                start(design)
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
