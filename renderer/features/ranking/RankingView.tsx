import { Alert, Stack, Text } from '@mantine/core'
import { IconChecks } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../app/api'
import { counted, formatCount, formatInterval, formatPercent, formatScore } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { RejectedRows } from '../../components/RejectedRows'
import { RoutedTabs } from '../../components/RoutedTabs'
import { Review } from '../../core/review/Review'
import { Attributes } from './Attributes'
import { Evaluation } from './Evaluation'
import { RankedRows } from './RankedRows'
import { Passing } from './Passing'
import { Threshold } from './Threshold'
import { type ThresholdControl, useThreshold } from './use-threshold'
import { type Decision, type Summary, WORDS } from './messages'

const messages = defineMessages({
  en: {
    rows: 'Ranking',
    evaluation: 'Threshold and evaluation',
    review: 'Review',
    nonePass: 'No row passes',
    nonePassHelp: 'Lower the threshold to let some through.',
    reviewed: 'Now export the rows that pass, with the button above.',

    inSample: 'in-sample: the model learned from these rows',
    attributes: 'Attributes',
    suspects: (count: string) => `Suspects (${count})`,
    auc: (percent: string, positive: string) =>
      `A row of ${positive} outranks another row ${percent} of the time.`,
    size: (rows: number) => counted(rows, 'row'),
    folds: (folds: number) => `${folds}-fold cross-validation`,
    heldOut: (share: string) => `${share} held out`,
    trainedOn: (file: string) => `learned from ${file}`,
    saved: (name?: string) => (name ? `scored by the model “${name}”` : 'saved model'),
    noSuspects: 'No suspects',
    noSuspectsHelp: 'No row scores strongly against its own label.',
    next: 'Rank the table again to leave the mislabelled rows out of training.',
  },
  ja: {
    rows: 'ランキング',
    evaluation: 'しきい値と評価',
    review: '確認',
    nonePass: '通過する行がありません',
    nonePassHelp: 'しきい値を下げてください。',
    reviewed: '上のボタンから、通過した行を書き出せます。',

    inSample: 'モデルが学習した行そのものでの値',
    attributes: '属性',
    suspects: (count) => `疑わしい行（${count}）`,
    auc: (percent, positive) => `「${positive}」の行がそれ以外の行より上位になる確率は ${percent} です。`,
    size: (rows) => `${formatCount(rows)} 行`,
    folds: (folds) => `${folds} 分割交差検証`,
    heldOut: (share) => `${share} を取り分け`,
    trainedOn: (file) => `${file} で学習`,
    saved: (name) => (name ? `モデル「${name}」で採点` : '保存済みのモデル'),
    noSuspects: '疑わしい行はありません',
    noSuspectsHelp: 'スコアがラベルと大きく食い違う行はありません。',
    next: 'この表にもう一度順位を付けると、ラベルが誤りの行を除いて学習します。',
  },
})

function Headline({
  summary: { test, rows, evaluation, estimator, positive, isInSample },
}: {
  summary: Summary
}) {
  const t = useMessages(messages)
  const own = evaluation?.results.find((result) => result.estimator === estimator)
  const method = () => {
    if (test.kind === 'cross-validation') return t.folds(test.folds)
    if (test.kind === 'hold-out') return t.heldOut(formatPercent(test.share))
    return test.kind === 'file' ? t.trainedOn(test.trainedOn) : t.saved(test.name)
  }
  return (
    <Text size="sm" c="dimmed">
      {`${t.size(rows)} · ${method()}${isInSample ? ` · ${t.inSample}` : ''}${own ? ' · ' : ''}`}
      {own && <Text span inherit fw={600} c="bright">{`AUC ${formatScore(own.auc)} `}</Text>}
      {own?.interval && `${formatInterval(own.interval)} `}
      {own && t.auc(formatPercent(own.auc), positive)}
    </Text>
  )
}

function Parts({
  summary,
  decision,
  control,
}: {
  summary: Summary
  decision: Decision
  control: ThresholdControl
}) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const localize = useLocalize()
  return (
    <Stack gap="xs" mt={-12}>
      <Headline summary={summary} />
      {summary.rejections.map((rejections, index) => (
        <RejectedRows key={index} {...rejections} />
      ))}
      {summary.cautions.length > 0 && (
        <Alert color="gray" p="xs">
          <div tabIndex={0} style={{ maxHeight: 56, overflow: 'auto' }}>
            {summary.cautions.map(({ file, line, cause }, index) => (
              <Text key={index} size="xs">{`${file} · ${words.line(line)}: ${localize(cause)}`}</Text>
            ))}
          </div>
        </Alert>
      )}
      <Passing summary={summary} decision={decision} />
      <RoutedTabs
        titles={{
          rows: t.rows,
          evaluation: t.evaluation,
          review: t.review,
          attributes: t.attributes,
          suspects: t.suspects(formatCount(summary.suspects)),
        }}

        panels={{
          rows: <RankedRows summary={summary} />,
          evaluation: (
            <Stack>
              <Threshold summary={summary} decision={decision} control={control} />
              {summary.evaluation && (
                <Evaluation summary={summary} decision={decision} evaluation={summary.evaluation} />
              )}
            </Stack>
          ),
          review: (
            <Review
              key={decision.threshold}
              queue={`passing:${summary.id}`}
              empty={<Empty icon={IconChecks} title={t.nonePass} description={t.nonePassHelp} />}
              next={
                <Text size="sm" w="100%">
                  {t.reviewed}
                </Text>
              }
            />
          ),
          attributes: <Attributes summary={summary} />,
          suspects: (
            <Review
              queue={`rows:${summary.id}`}
              empty={<Empty icon={IconChecks} title={t.noSuspects} description={t.noSuspectsHelp} />}
              next={
                <Text size="sm" w="100%">
                  {t.next}
                </Text>
              }
            />
          ),
        }}
      />
    </Stack>
  )
}

export function RankingView({ id }: { id: number }) {
  const query = useQuery(trpc.ranking.summary.queryOptions({ id }))
  const control = useThreshold(id)
  return (
    <Loaded query={query}>
      {(summary) => (
        <Loaded query={control.query}>
          {(decision) => <Parts summary={summary} decision={decision} control={control} />}
        </Loaded>
      )}
    </Loaded>
  )
}
