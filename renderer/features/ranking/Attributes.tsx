import { Progress, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import { counted, formatCount, formatScore, withNote } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'
import { SignedBar } from './SignedBar'
import { useCountColumns } from './count-columns'
import { columnTitle, ESTIMATOR_NAMES, formatLambda, type Summary, termTitle, WORDS } from './messages'

const messages = defineMessages({
  en: {
    weights: 'Weights',
    fitted: (estimator: string, lambda: string, rows: string) =>
      `An attribute is a column, or a pair of them. Its weight multiplies its value’s log ratio, and is lower where other attributes say the same. Open one to see its values. Learned from ${rows} rows (${estimator} estimator, λ = ${lambda}).`,
    kind: 'Kind',
    kinds: {
      category: (count: number) => counted(count, 'value'),
      number: (count: number) => counted(count, 'bin'),
      pair: () => 'pair',
    },
    levels: {
      category: 'Training rows with each value, commonest first. A log ratio above 0 favours the class.',
      number: 'Training rows in each range (bin) of this number. A log ratio above 0 favours the class.',
      pair: 'Each combination of these two counts as a value of its own, as together they tell more than apart. Open a ranked row to see its counts.',
    },
    leftOut: 'Left out: ',
    reasons: { id: 'looks like an id', constant: 'the same in every row', excluded: 'by your choice' },
    doubted: (count: number) => `Left out of training: ${counted(count, 'row')} answered as mislabelled.`,
    unseen: 'Unseen values',
    unseenHelp: 'Ranked rows whose value did not occur in the rows learned from, by their own label.',
    noneUnseen: 'Every value of the ranked rows was seen in training.',
  },
  ja: {
    weights: '重み',
    fitted: (estimator, lambda, rows) =>
      `属性は、列または列の組です。重みは値の対数尤度比に掛ける数で、ほかの属性と情報が重なるほど小さくなります。開くと値ごとの内訳が出ます。${rows} 行から学習しました（推定法「${estimator}」、λ = ${lambda}）。`,
    kind: '種類',
    kinds: {
      category: (count) => `${formatCount(count)} 種類の値`,
      number: (count) => `${count} ビン`,
      pair: () => '組み合わせ',
    },
    levels: {
      category: '値ごとの学習行数です（多い順）。対数尤度比が 0 より大きい値はクラスらしい値です。',
      number: '数値の範囲（ビン）ごとの学習行数です。対数尤度比が 0 より大きい範囲はクラスらしい範囲です。',
      pair: '別々に見るより情報が多いため、2 つの属性の組み合わせを 1 つの値として数えます。件数は、ランキングの行を開くと見られます。',
    },
    leftOut: '使っていない列: ',
    reasons: { id: 'ID とみられる', constant: '全行で同じ値', excluded: '指定により除外' },
    doubted: (count) => `ラベルが誤りと判定された ${formatCount(count)} 行は、学習に使っていません。`,
    unseen: '未出現の値',
    unseenHelp: '学習に使った行にはなかった値を持つ行の数を、ラベル別に示します。',
    noneUnseen: '順位を付けた行の値は、すべて学習時に出現しています。',
  },
})

type Term = Summary['terms'][number]

function Levels({ term, positive }: { term: Term; positive: string }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const shared = useCountColumns(positive)
  const largest = Math.max(...term.levels.map(({ logRatio }) => Math.abs(logRatio)))
  return (
    <Panel title={termTitle(term)} description={t.levels[term.kind]}>
      {term.kind !== 'pair' && (
        <DataTable
          savable
          label={termTitle(term)}
          rows={term.levels}
          pageSize={100}
          maxHeight={260}
          columns={[
            {
              id: 'value',
              title: words.value,
              saved: (row) => row.value || words.missing,
              render: (row) => row.value || words.missing,
            },
            ...shared.counts,
            shared.logRatio,
            {
              id: 'bar',
              title: '',
              width: 110,
              render: (row) => <SignedBar value={row.logRatio} largest={largest} />,
            },
          ]}
        />
      )}
    </Panel>
  )
}

function Unseen({ summary: { unseen, positive } }: { summary: Summary }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const shared = useCountColumns(positive)
  return (
    <Panel title={t.unseen} description={unseen.length > 0 ? t.unseenHelp : t.noneUnseen}>
      {unseen.length > 0 && (
        <DataTable
          savable
          label={t.unseen}
          rows={unseen}
          columns={[
            { id: 'column', title: words.attribute, value: (row) => columnTitle(row.column) },
            ...shared.counts,
            { id: 'unlabelled', title: words.unlabelled, numeric: true, value: (row) => row.unlabelled },
          ]}
        />
      )}
    </Panel>
  )
}

export function Attributes({ summary }: { summary: Summary }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const { trained, skipped, doubted } = summary
  const terms = summary.terms.toSorted((a, b) => b.weight - a.weight)
  const [name, setName] = useState<string>()
  const opened = terms.find((term) => termTitle(term) === name) ?? terms.find(({ kind }) => kind !== 'pair')!
  const fitted = t.fitted(
    useMessages(ESTIMATOR_NAMES)[summary.estimator],
    formatLambda(summary.lambda),
    formatCount(trained.positive + trained.negative),
  )
  return (
    <div className="list-and-detail">
      <Panel title={t.weights} description={fitted}>
        <DataTable
          savable
          label={t.weights}
          rows={terms}
          maxHeight="max(300px, 100vh - 400px)"
          onOpen={(term) => setName(termTitle(term))}
          isSelected={(term) => term === opened}
          columns={[
            { id: 'name', title: words.attribute, value: termTitle },
            {
              id: 'kind',
              title: t.kind,
              render: (term) =>
                t.kinds[term.kind](
                  term.levels.some(({ value }) => value === '')
                    ? term.levelCount! - 1
                    : (term.levelCount ?? 0),
                ),
            },
            {
              id: 'weight',
              title: words.weight,
              numeric: true,
              value: (term) => term.weight,
              render: (term) => formatScore(term.weight, 2),
            },
            {
              id: 'bar',
              title: '',
              width: '30%',
              render: (term) => (
                <Progress.Root aria-hidden>
                  <Progress.Section withAria={false} value={(100 * term.weight) / terms[0]!.weight} />
                </Progress.Root>
              ),
            },
          ]}
        />
        {skipped.length > 0 && (
          <Text size="sm">
            {t.leftOut +
              skipped
                .map(({ column, reason }) => withNote(columnTitle(column), t.reasons[reason]))
                .join(', ')}
          </Text>
        )}
        {doubted > 0 && <Text size="sm">{t.doubted(doubted)}</Text>}
      </Panel>
      <Stack miw={0}>
        <Levels key={termTitle(opened)} term={opened} positive={summary.positive} />
        <Unseen summary={summary} />
      </Stack>
    </div>
  )
}
