import { Text, Button, SimpleGrid, Stack } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { Agreement, Coefficient, Scope } from '../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../app/api'
import { counted, formatCount, formatInterval, formatPercent, formatScore } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { useMeanings } from '../../app/meanings'
import { type Column, DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { Stat } from '../../components/Stat'
import { EstimateChart, EstimateText } from '../../components/estimates'
import { routeTo, useScope } from './scope'

const messages = defineMessages({
  en: {
    title: 'Agreement',
    description:
      'How far people agree on the items that two or more of them answered. Unsure counts as missing. Brackets are 95% intervals.',
    options: 'By option',
    option: 'Option',
    undefined: 'undefined',
    counts: (items: number, raters: number) => `${counted(items, 'item')}, ${counted(raters, 'annotator')}`,
    tabs: { pairs: 'Between two people', groups: 'By pattern or word', annotators: 'Annotators' },
    pair: 'People',
    group: 'Pattern or word',
    items: 'Items',
    annotator: 'Annotator',
    answers: 'Answers',
    unsure: 'Unsure',
    seconds: 'Median seconds',
    adjudicate: (count: number) => `Adjudicate ${counted(count, 'disagreement')}`,
  },
  ja: {
    title: '一致度',
    description: '2 人以上が回答した項目が対象で、保留は欠損として扱います。角括弧は 95% 区間です。',
    options: '選択肢別',
    option: '選択肢',
    undefined: '定義できません',
    counts: (items, raters) => `${formatCount(items)} 件、判定者 ${raters} 人`,
    tabs: { pairs: '2 人ごと', groups: 'パターン・語別', annotators: '判定者' },
    pair: '判定者の組',
    group: 'パターン・語',
    items: '件数',
    annotator: '判定者',
    answers: '回答',
    unsure: '保留',
    seconds: '所要時間の中央値（秒）',
    adjudicate: (count) => `不一致 ${formatCount(count)} 件を裁定`,
  },
})

type Shown = Outputs['team']['agreement']['report']['shown']

function Headline({ agreement, shown }: { agreement: Agreement; shown: Shown }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const meaningOf = useMeanings()
  const { items, raters, intervals, reasons } = agreement
  function figureOf(name: Coefficient) {
    const [value = null, interval, reason] = [agreement[name], intervals[name], reasons[name]]
    if (reason) return { value: '–', note: `${t.undefined}: ${localize(reason)}` }
    if (name !== 'observed')
      return { value: formatScore(value), note: interval && formatInterval(interval, 2) }
    const range = interval && `[${formatPercent(interval.low)}, ${formatPercent(interval.high)}]`
    return {
      value: formatPercent(value, 1),
      note: (
        <>
          {range}
          <div>{t.counts(items, raters)}</div>
        </>
      ),
    }
  }
  return (
    <>
      <Text size="sm">
        {localize(shown.note)} {meaningOf('coefficients')}
      </Text>
      <SimpleGrid cols={shown.overall.length} spacing="sm">
        {shown.overall.map((name) => (
          <Stat
            key={name}
            label={localize(shown.titles[name])}
            meaning={meaningOf(name)}
            {...figureOf(name)}
          />
        ))}
      </SimpleGrid>
    </>
  )
}

type Labelled = Agreement & { label: string }

function Breakdown({
  title,
  first,
  names,
  titles,
  rows,
}: {
  title: string
  first: string
  names: Coefficient[]
  titles: Shown['titles']
  rows: Labelled[]
}) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const main = names[1]!
  const column = (name: Coefficient): Column<Labelled> => ({
    id: name,
    title: localize(titles[name]),
    value: (row) => row[name] ?? null,
    saved: (row) => ({ value: row[name] ?? null, interval: row.intervals[name] ?? null }),
    render: ({ reasons: { [name]: reason }, intervals, ...row }) =>
      reason ? (
        <span title={localize(reason)}>{t.undefined}</span>
      ) : (
        <EstimateText value={row[name] ?? null} interval={intervals[name] ?? null} />
      ),
  })
  return (
    <Stack>
      <EstimateChart
        title={title}
        axis={localize(titles[main])}
        rows={rows.map((row) => ({
          label: row.label,
          value: row[main] ?? null,
          interval: row.intervals[main] ?? null,
        }))}
      />
      <DataTable
        savable
        label={title}
        rows={rows}
        search={rows.length > 15}
        columns={[
          { id: 'label', title: first, value: (row) => row.label },
          { id: 'items', title: t.items, numeric: true, value: (row) => row.items },
          ...names.map(column),
        ]}
      />
    </Stack>
  )
}

function Annotators({ rows }: { rows: Outputs['team']['agreement']['report']['annotators'] }) {
  const t = useMessages(messages)
  return (
    <DataTable
      savable
      label={t.tabs.annotators}
      rows={rows}
      columns={[
        { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
        { id: 'answers', title: t.answers, numeric: true, value: (row) => row.answers },
        { id: 'unsure', title: t.unsure, numeric: true, value: (row) => row.unsure },
        {
          id: 'seconds',
          title: t.seconds,
          numeric: true,
          value: (row) => row.medianSeconds,
          render: (row) => formatScore(row.medianSeconds, 1),
        },
      ]}
    />
  )
}

function Figures({ scope }: { scope: Scope }) {
  const t = useMessages(messages)
  const report = useQuery(trpc.team.agreement.report.queryOptions(scope))
  const { data: open = 0 } = useQuery(trpc.team.disputes.count.queryOptions(scope))
  return (
    <Loaded query={report}>
      {({ overall, shown, pairs, groups, annotators }) => (
        <>
          <Headline agreement={overall} shown={shown} />
          <RoutedTabs<string>
            titles={{
              pairs: t.tabs.pairs,
              ...(groups.length > 0 && {
                groups: overall.level === 'per-option' ? t.options : t.tabs.groups,
              }),
              annotators: t.tabs.annotators,
            }}
            panels={{
              pairs: (
                <Breakdown
                  title={t.tabs.pairs}
                  first={t.pair}
                  names={shown.byPair}
                  titles={shown.titles}
                  rows={pairs
                    .filter(({ items }) => items > 0)
                    .map((pair) => ({ ...pair, label: `${pair.first} – ${pair.second}` }))}
                />
              ),
              groups: (
                <Breakdown
                  title={overall.level === 'per-option' ? t.options : t.tabs.groups}
                  first={overall.level === 'per-option' ? t.option : t.group}
                  names={shown.byGroup}
                  titles={shown.titles}
                  rows={groups.map((each) => ({ ...each, label: each.group || '–' }))}
                />
              ),
              annotators: <Annotators rows={annotators} />,
            }}
          />
          {open > 0 && (
            <Button component="a" mr="auto" href={screenLink('gold', routeTo(scope))}>
              {t.adjudicate(open)}
            </Button>
          )}
        </>
      )}
    </Loaded>
  )
}

export default function AgreementScreen() {
  const t = useMessages(messages)
  const { kindPicker, samplePicker, within } = useScope()
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <>
          {kindPicker}
          {samplePicker}
        </>
      }
    >
      {within((scope) => (
        <Figures scope={scope} />
      ))}
    </Page>
  )
}
