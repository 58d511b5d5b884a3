import { Badge, Button, Checkbox, Group, Stack, Text } from '@mantine/core'
import { IconTable } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../../app/api'
import { counted, formatCount, formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Advanced } from '../../../components/Advanced'
import { type Column, DataTable } from '../../../components/DataTable'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { useOneJob } from '../use-one-job'
import { ChangeChart } from './ChangeChart'
import { SaveResults } from './SaveResults'
import { StaleNote } from './StaleNote'
import { formatChange } from './names'

const messages = defineMessages({
  en: {
    title: 'The ten weighting methods',
    help: 'Each method is trained on one domain and scored on another, for every word and ordered pair of domains. It needs labels in two domains or more. Instances marked as misleading are left out, and so are labels given under “Most useful first”, which picks hard texts. A test set is scored only where its domain has no other labels.',
    empty: 'Not compared yet',
    variants: 'With every variant and the oracle',
    run: 'Compare',
    method: 'Method',
    mean: 'Mean',
    change: (baseline: string) => `Points over ${baseline}`,
    oracle: 'Oracle',
    used: (instances: number, words: number) =>
      `${counted(instances, 'instance')} of ${counted(words, 'word')}; 95% intervals over the words.`,
    legend:
      'Each figure is an accuracy. Base uses no weights, Mtd raw density ratios, and Ours three levels of them. G and L are the Gaussian and linear kernels, M is maximum entropy, S is an SVM, and MFS is the commonest label. The oracle is scored on the labels that chose what it leaves out.',
  },
  ja: {
    title: '10 の重み付け手法の比較',
    help: '語とドメインの順序対ごとに、一方で学習して他方で採点します。2 つ以上のドメインにラベルが必要です。除外した事例と、難しい事例を選ぶ「効果の高い順」で付けたラベルは使いません。テストセットは、ほかにラベルがないドメインの採点にだけ使います。',
    empty: 'まだ比較していません',
    variants: '変種とオラクルも含める',
    run: '比較する',
    method: '手法',
    mean: '平均',
    change: (baseline) => `${baseline} との差（ポイント）`,
    oracle: 'オラクル',
    used: (instances, words) =>
      `${formatCount(words)} 語、${formatCount(instances)} 事例。95% 区間は語を単位に求めています。`,
    legend:
      '数値は正解率です。Base は重みなし、Mtd は密度比そのまま、Ours は 3 段階の重みを使います。G と L はガウスと線形のカーネル、M は最大エントロピー、S は SVM、MFS は最頻ラベルです。オラクルは、除外する事例の選別と採点に同じラベルを使います。',
  },
})

type Result = Outputs['training']['models']['comparisons'][number]['result']

function MethodTable({ methods, baseline, instances, words }: Result) {
  const t = useMessages(messages)
  const rows = Object.entries(methods).map(([name, summary]) => ({ name, ...summary }))
  type Row = (typeof rows)[number]
  const score = (id: string, title: string, value: (row: Row) => number | undefined): Column<Row> => ({
    id,
    title,
    numeric: true,
    value,
    render: (row) => formatScore(value(row)),
  })
  const columns: Column<Row>[] = [
    {
      id: 'name',
      title: t.method,
      value: ({ name }) => name,
      render: ({ name, isOracle }) => (
        <Group gap={6} wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
          {name}{' '}
          {isOracle && (
            <Badge color="yellow" miw="max-content">
              {t.oracle}
            </Badge>
          )}
        </Group>
      ),
    },
    score('mean', t.mean, ({ accuracy }) => accuracy),
    {
      id: 'change',
      title: t.change(baseline),
      numeric: true,
      value: ({ difference }) => difference ?? 0,
      render: ({ difference, interval }) =>
        difference !== null && (
          <span style={{ whiteSpace: 'nowrap' }}>{formatChange(difference, interval)}</span>
        ),
    },
    ...(rows[0]?.pairs ?? []).map(({ source, target, scored }, at) =>
      score(
        `pair ${at}`,
        `${source}\n→ ${target}${scored ? `\nn = ${formatCount(scored)}` : ''}`,
        ({ pairs }) => pairs[at]?.accuracy,
      ),
    ),
  ]
  const changes = rows.flatMap(({ name, difference, interval, isOracle }) =>
    difference === null || isOracle ? [] : { label: name, difference, interval },
  )
  return (
    <>
      <ChangeChart title={t.change(baseline)} changes={changes} />
      <DataTable label={t.title} columns={columns} rows={rows} />
      <SaveResults title={t.title} table="methods" />
      <Text size="xs" c="dimmed">
        {t.used(instances, words)} {t.legend}
      </Text>
    </>
  )
}

export function Comparison() {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.models.comparisons.queryOptions())
  const compare = useOneJob(trpc.training.models.compare, api.training.models.compare.mutate)
  const [variants, setVariants] = useState(false)
  return (
    <Stack gap="sm">
      <Group wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          {t.help}
        </Text>
        <Button loading={compare.isRunning} onClick={() => compare.start({ all: variants })}>
          {t.run}
        </Button>
      </Group>
      <Advanced>
        <Checkbox
          label={t.variants}
          checked={variants}
          onChange={(event) => setVariants(event.target.checked)}
        />
      </Advanced>
      <Loaded query={query}>
        {([latest]) =>
          latest ? (
            <>
              {latest.isStale && <StaleNote />}
              <MethodTable {...latest.result} />
            </>
          ) : (
            <Empty icon={IconTable} title={t.empty} />
          )
        }
      </Loaded>
    </Stack>
  )
}
