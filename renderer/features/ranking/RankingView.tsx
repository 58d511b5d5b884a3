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
import { type Summary, WORDS } from './messages'

const messages = defineMessages({
  en: {
    rows: 'Ranking',
    evaluation: 'Evaluation',
    attributes: 'Attributes',
    suspects: (count: string) => `Suspects (${count})`,
    size: (rows: number) => counted(rows, 'row'),
    folds: (folds: number) => `${folds}-fold cross-validation`,
    heldOut: (share: string) => `${share} held out`,
    trainedOn: (file: string) => `learned from ${file}`,
    saved: 'saved model',
    noSuspects: 'No suspects',
    noSuspectsHelp: 'No row scores strongly against its own label.',
    next: 'Rank the table again to leave the mislabelled rows out of training.',
  },
  ja: {
    rows: 'ランキング',
    evaluation: '評価',
    attributes: '属性',
    suspects: (count) => `疑わしい行（${count}）`,
    size: (rows) => `${formatCount(rows)} 行`,
    folds: (folds) => `${folds} 分割交差検証`,
    heldOut: (share) => `${share} を取り分け`,
    trainedOn: (file) => `${file} で学習`,
    saved: '保存済みのモデル',
    noSuspects: '疑わしい行はありません',
    noSuspectsHelp: 'スコアがラベルと大きく食い違う行はありません。',
    next: 'この表にもう一度順位を付けると、ラベルが誤りの行を除いて学習します。',
  },
})

function Headline({ summary: { test, rows, evaluation, estimator } }: { summary: Summary }) {
  const t = useMessages(messages)
  const own = evaluation?.results.find((result) => result.estimator === estimator)
  const method = () => {
    if (test.kind === 'cross-validation') return t.folds(test.folds)
    if (test.kind === 'hold-out') return t.heldOut(formatPercent(test.share))
    return test.kind === 'file' ? t.trainedOn(test.trainedOn) : t.saved
  }
  return (
    <Text size="sm" c="dimmed" truncate>
      {own && <Text span inherit fw={600} c="bright">{`AUC ${formatScore(own.auc)} `}</Text>}
      {own?.interval && `${formatInterval(own.interval)} `}
      {`${own ? '· ' : ''}${t.size(rows)} · ${method()}`}
    </Text>
  )
}

function Parts({ summary }: { summary: Summary }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const localize = useLocalize()
  return (
    <Stack gap="xs">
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
      <RoutedTabs
        titles={{
          rows: t.rows,
          evaluation: t.evaluation,
          attributes: t.attributes,
          suspects: t.suspects(formatCount(summary.suspects)),
        }}
        aside={<Headline summary={summary} />}
        panels={{
          rows: <RankedRows summary={summary} />,
          evaluation: <Evaluation summary={summary} />,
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
  return <Loaded query={query}>{(summary) => <Parts summary={summary} />}</Loaded>
}
