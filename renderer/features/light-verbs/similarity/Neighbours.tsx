import { Group, Progress, Text } from '@mantine/core'
import { IconSearchOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { Neighbour } from '../../../../main/hosts/api/types'
import { trpc } from '../../../app/api'
import { formatCount, formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'

const messages = defineMessages({
  en: {
    title: (verbs: string) => `Verbs like ${verbs}`,
    description: (count: string) =>
      `Seen ${count} times. Similarity runs from 0 to 1. It joins how alike the verbs’ groups are, how alike their nouns are, and the kanji that they share. Open a row to go on from that verb.`,
    unknown: (phrase: string) => `Nothing was learned about ${phrase}`,
    why: 'It is not in the corpus, or no other verb there takes the same nouns. Try another spelling, or add more text.',
    verb: 'Verb',
    similarity: 'Similarity',
    classes: 'By groups',
    contexts: 'By nouns',
    frequency: 'Count',
    shared: 'Both take',
  },
  ja: {
    title: (verbs) => `「${verbs}」に似た動詞`,
    description: (count) =>
      `出現 ${count} 回。類似度（0〜1）は、属するグループの近さ・取る名詞の近さ・共通の漢字を合わせた値です。行を開くと、その動詞から続けて探せます。`,
    unknown: (phrase) => `「${phrase}」は学習されていません`,
    why: 'コーパスに現れないか、同じ名詞を取る動詞がほかにありません。別の表記を試すか、テキストを追加してください。',
    verb: '動詞',
    similarity: '類似度',
    classes: 'グループ',
    contexts: '名詞',
    frequency: '頻度',
    shared: 'どちらも取る名詞',
  },
})

function SimilarityBar({ value }: { value: number }) {
  return (
    <Group gap="xs" wrap="nowrap">
      {formatScore(value, 2)}
      <Progress value={100 * value} flex={1} aria-hidden />
    </Group>
  )
}

function columnsOf(t: (typeof messages)['en']): Column<Neighbour>[] {
  const score = (id: 'classes' | 'contexts'): Column<Neighbour> => ({
    id,
    title: t[id],
    numeric: true,
    width: 100,
    value: (row) => row[id],
    render: (row) => formatScore(row[id], 2),
  })
  return [
    {
      id: 'verb',
      title: t.verb,
      width: 160,
      value: (row) => row.verb,
      render: (row) => <span lang="ja">{row.verb}</span>,
    },
    {
      id: 'similarity',
      title: t.similarity,
      width: 190,
      value: (row) => row.similarity,
      render: (row) => <SimilarityBar value={row.similarity} />,
    },
    {
      id: 'shared',
      title: t.shared,
      saved: (row) => row.shared.join('、'),
      render: (row) => (
        <Text lang="ja" size="sm" c="dimmed">
          {row.shared.join('、')}
        </Text>
      ),
    },
    score('classes'),
    score('contexts'),
    { id: 'frequency', title: t.frequency, numeric: true, width: 80, value: (row) => row.frequency },
  ]
}

export function Neighbours({ phrase, onChoose }: { phrase: string; onChoose: (verb: string) => void }) {
  const t = useMessages(messages)
  const found = useQuery(trpc.lightVerbs.similarity.neighbours.queryOptions({ verb: phrase, limit: 50 }))
  return (
    <Loaded query={found}>
      {({ verbs, neighbours }) => {
        if (verbs.length === 0)
          return <Empty icon={IconSearchOff} title={t.unknown(phrase)} description={t.why} />
        const title = t.title(verbs.map(({ verb }) => verb).join(' + '))
        return (
          <Panel
            title={title}
            description={t.description(verbs.map(({ frequency }) => formatCount(frequency)).join(' + '))}
          >
            <DataTable
              savable
              key={phrase}
              label={title}
              columns={columnsOf(t)}
              rows={neighbours}
              pageSize={10}
              onOpen={({ verb }) => onChoose(verb)}
            />
          </Panel>
        )
      }}
    </Loaded>
  )
}
