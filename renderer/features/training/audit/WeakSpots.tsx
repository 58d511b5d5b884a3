import { Box, Group, Progress, SimpleGrid, Text } from '@mantine/core'
import { formatCount, formatPercent, withNote } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo } from '../../../app/location'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { terms } from '../terms'
import type { Audit } from './checks'

const messages = defineMessages({
  en: {
    pairs: 'Classes most confused',
    pairsHelp:
      'How many instances of the two classes the model takes for the other. Their definitions may overlap.',
    noPairs: 'The model makes no mistakes.',
    groups: 'Groups where the model fails',
    groupsHelp: (rate: string) =>
      `By domain, word, length and your own columns: where it is wrong more often than chance explains. Overall it gets ${rate} wrong.`,
    noGroups: 'No group is worse than the rest by more than chance.',
    rare: 'Rare classes',
    rareHelp:
      'They have fewer than five instances, or under a tenth of an even share. Add more, or merge them.',
    model: (name: string) => `The answers are those of your model “${name}”.`,
    classes: 'Classes',
    group: 'Group',
    size: 'Instances',
    mistakes: 'Mistakes',
    rate: 'Wrong',
    length: (band: string) => `${band} characters`,
    mistakesIn: (group: string) => `Mistakes in ${group}`,
  },
  ja: {
    pairs: '混同されやすいクラス',
    pairsHelp:
      '2 つのクラスの事例のうち、モデルがもう一方と取り違える数です。定義が重なっているかもしれません。',
    noPairs: 'モデルの誤りはありません。',
    groups: 'モデルが苦手なグループ',
    groupsHelp: (rate) =>
      `ドメイン、語、長さ、ファイルのほかの列で分けたとき、誤りが偶然を超えて多いグループです。全体の誤り率は ${rate} です。`,
    noGroups: '偶然を超えて誤りの多いグループはありません。',
    rare: '少数クラス',
    rareHelp:
      '事例が 5 件未満か、均等な場合の 10 分の 1 未満のクラスです。事例を増やすか、クラスをまとめてください。',
    model: (name) => `予測はモデル「${name}」のものです。`,
    classes: 'クラス',
    group: 'グループ',
    size: '事例数',
    mistakes: '誤り',
    rate: '誤り率',
    length: (band) => `${band} 文字`,
    mistakesIn: (group) => `${group} での誤り`,
  },
})

/** The heading of each class, pair and group, by the name of its figure. */
export function useSpotTitles(audit: Audit | null): Map<string, { title: string; help: string }> {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const ofWord = (word: string, labels: string) => (word ? withNote(labels, word) : labels)
  const groupName = ({ by, column, value }: Audit['groups'][number]) =>
    by === 'length' ? t.length(value) : `${by === 'column' ? column : names[by]}: ${value || names.noDomain}`
  const { pairs = [], groups = [], rareClasses = [] } = audit ?? {}
  const entry = (name: string, title: string, help: string) => [name, { title, help }] as const
  return new Map([
    ...pairs.map(({ name, word, labels }) => entry(name, ofWord(word, labels.join(' ↔ ')), t.pairs)),
    ...rareClasses.map(({ name, word, label }) => entry(name, ofWord(word, label), t.rare)),
    ...groups.flatMap((group) => [
      entry(group.name, groupName(group), t.groups),
      entry(`${group.name}-missed`, t.mistakesIn(groupName(group)), t.groups),
    ]),
  ])
}

function countColumn<Row>(
  title: string,
  countOf: (row: Row) => number,
  figureOf: (row: NoInfer<Row>) => string,
): Column<Row> {
  const render = (row: Row) => (
    <Figure onOpen={() => goTo('audit', { rows: figureOf(row) })}>{formatCount(countOf(row))}</Figure>
  )
  return { id: title, title, numeric: true, value: countOf, render }
}

/** A share with a bar of its length. */
function rateColumn<Row>(title: string, rateOf: (row: Row) => number): Column<Row> {
  const render = (row: Row) => (
    <Group gap="xs" wrap="nowrap">
      <Progress aria-hidden flex={1} color="orange" value={100 * rateOf(row)} />
      <Box w={36}>{formatPercent(rateOf(row))}</Box>
    </Group>
  )
  return { id: 'rate', title, numeric: true, width: 150, value: rateOf, render }
}

export function WeakSpots({ audit }: { audit: Audit }) {
  const t = useMessages(messages)
  const titles = useSpotTitles(audit)
  const { pairs, groups, rareClasses, model, checks, answered } = audit
  const nameOf = ({ name }: { name: string }) => name
  const nameColumn = (title: string) => ({
    id: 'name',
    title,
    value: ({ name }: { name: string }) => titles.get(name)!.title,
  })
  if (answered === 0) return null
  return (
    <>
      {model !== null && <Text size="sm">{t.model(model)}</Text>}
      <SimpleGrid cols={2}>
        <Panel title={t.pairs} description={t.pairsHelp}>
          <DataTable<Audit['pairs'][number]>
            savable
            label={t.pairs}
            rows={pairs}
            empty={t.noPairs}
            columns={[
              nameColumn(t.classes),
              countColumn(t.mistakes, ({ mistakes }) => mistakes, nameOf),
              rateColumn(t.rate, ({ mistakes, size }) => mistakes / size),
            ]}
          />
        </Panel>
        <Panel title={t.groups} description={t.groupsHelp(formatPercent(checks.missed.count / answered))}>
          <DataTable<Audit['groups'][number]>
            savable
            label={t.groups}
            rows={groups}
            empty={t.noGroups}
            columns={[
              nameColumn(t.group),
              countColumn(t.size, ({ size }) => size, nameOf),
              countColumn(
                t.mistakes,
                ({ missed }) => missed,
                ({ name }) => `${name}-missed`,
              ),
              rateColumn(t.rate, ({ missed, size }) => missed / size),
            ]}
          />
        </Panel>
        {rareClasses.length > 0 && (
          <Panel title={t.rare} description={t.rareHelp}>
            <DataTable<Audit['rareClasses'][number]>
              savable
              label={t.rare}
              rows={rareClasses}
              pageSize={10}
              columns={[nameColumn(t.classes), countColumn(t.size, ({ size }) => size, nameOf)]}
            />
          </Panel>
        )}
      </SimpleGrid>
    </>
  )
}
