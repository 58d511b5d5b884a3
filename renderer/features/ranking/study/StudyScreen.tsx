import { Button, Stack, Tabs } from '@mantine/core'
import { IconAdjustments, IconFlask } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ConditionResult, StudyDesign } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { counted } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { useParameter } from '../../../app/location'
import { createStore } from '../../../app/store'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page, Panel } from '../../../components/Page'
import { AucTable } from './AucTable'
import { ConditionDetails } from './ConditionDetails'
import { DesignForm } from './DesignForm'

const messages = defineMessages({
  en: {
    title: 'Synthetic study',
    description: "The likelihood-ratio paper's three experiments, rerun on data generated from Iris.",
    settings: 'Change the settings',
    run: 'Run the study',
    empty: 'The study has not been run yet',
    help: "It takes a few seconds, and shows how each estimator copes with rare and unseen values, beside the paper's figures.",
    tabs: ['1. Known classes', '2. A new class', '3. Noisy attributes'],
    experiments: [
      'Virginica against versicolor, both seen in training',
      'Setosa, absent from training, joins the test as a negative',
      'With setosa, and four more attributes blurred by σ',
    ],
    auc: (repeats: number) =>
      `Mean AUC of ${counted(repeats, 'draw')}. The paper's figure is in parentheses, and each column's best is bold.`,
  },
  ja: {
    title: '人工データの実験',
    description: '尤度比推定の論文の 3 つの実験を、Iris から生成したデータで再現します。',
    settings: '設定を変える',
    run: '実験を実行',
    empty: 'まだ実験を実行していません',
    help: '数秒で終わります。まれな値や未出現の値に各推定法がどれだけ強いかを、論文の数値と並べて示します。',
    tabs: ['1. 既知のクラス', '2. 未知のクラス', '3. ノイズのある属性'],
    experiments: [
      '訓練に含まれる virginica と versicolor を見分ける',
      '訓練にない setosa を、負例としてテストに加える',
      'setosa に加えて、σ でぼかした 4 つの属性を足す',
    ],
    auc: (repeats) => `${repeats} 回の試行の平均 AUC です。括弧内は論文の値、太字は各列の最良値です。`,
  },
})

interface Study {
  design: StudyDesign
  conditions: ConditionResult[]
}

/** Outlives a visit to another screen. */
const lastStudy = createStore<Study | undefined>(undefined)

function Results({ design, conditions }: Study) {
  const t = useMessages(messages)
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
          <Panel title={t.experiments[shown - 1]!} description={t.auc(design.repeats)}>
            <AucTable conditions={own} />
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
  const study = lastStudy.use()
  const [isEditing, setEditing] = useState(false)
  const run = useJob((design: StudyDesign) => api.ranking.study.mutate(design), {
    onSuccess(conditions, design) {
      lastStudy.set({ design, conditions })
      setEditing(false)
    },
  })
  const settings = (
    <Button variant="default" leftSection={<IconAdjustments size={16} />} onClick={() => setEditing(true)}>
      {t.settings}
    </Button>
  )
  return (
    <Page title={t.title} description={t.description} actions={study && settings}>
      <Loaded query={paper}>
        {(design) => (
          <>
            {study ? (
              <Results {...study} />
            ) : (
              <Empty icon={IconFlask} title={t.empty} description={t.help}>
                <Button loading={run.isPending} onClick={() => run.mutate(design)}>
                  {t.run}
                </Button>
                {settings}
              </Empty>
            )}
            {isEditing && (
              <DesignForm
                design={study?.design ?? design}
                paper={design}
                isRunning={run.isPending}
                onRun={run.mutate}
                onClose={() => setEditing(false)}
              />
            )}
          </>
        )}
      </Loaded>
    </Page>
  )
}
