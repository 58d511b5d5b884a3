import { Button, Group, Progress, Stack, Text } from '@mantine/core'
import { IconCheck, IconTelescope } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { api, type Outputs, trpc } from '../../app/api'
import { formatPercent, formatScore } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'

type Suggestion = NonNullable<Outputs['corpus']['suggestions']>['rows'][number]

const messages = defineMessages({
  en: {
    title: 'Light verbs that the lexicon lacks',
    how: 'A particle and verb score high when they take many different action nouns (nouns that take する), of the kind that known light verbs take.',
    look: 'Look for patterns',
    again: 'Look again',
    stale: 'The corpus has changed since this list was made.',
    none: 'Nothing to suggest. A pattern must occur with at least three action nouns, so more text may help.',
    pattern: 'Pattern',
    score: 'Score',
    nouns: 'Most often with',
    nounCount: 'Action nouns',
    count: 'Occurrences',
    share: 'Uses with an action noun',
    lexicon: 'Lexicon',
    add: 'Add',
    addNamed: (pattern: string) => `Add ${pattern}`,
    added: 'Added',
  },
  ja: {
    title: '辞書にない機能動詞を探す',
    how: '既知の機能動詞と結びつくような動作性名詞を、数多く取る格助詞と動詞の組ほど高いスコアになります。',
    look: 'パターンを探す',
    again: 'もう一度探す',
    stale: 'この一覧を作ってからコーパスが変わっています。',
    none: '提案できるパターンはありません。3 種類以上の動作性名詞と現れる必要があるため、テキストを増やすと見つかるかもしれません。',
    pattern: 'パターン',
    score: 'スコア',
    nouns: 'よく取る名詞',
    nounCount: '動作性名詞の種類',
    count: '頻度',
    share: '動作性名詞を取る割合',
    lexicon: '辞書',
    add: '追加',
    addNamed: (pattern) => `「${pattern}」を追加`,
    added: '追加済み',
  },
})

function AddButton({ c, v, isListed }: Suggestion) {
  const t = useMessages(messages)
  const add = useMutation(trpc.corpus.addPattern.mutationOptions())
  // It stays a button once pressed, so that the keyboard keeps its place.
  return (
    <Button
      size="compact-xs"
      variant={isListed ? 'light' : 'default'}
      leftSection={isListed && <IconCheck size={12} />}
      aria-label={isListed ? undefined : t.addNamed(c + v)}
      aria-disabled={isListed}
      onClick={() => isListed || add.mutate({ c, v })}
    >
      {isListed ? t.added : t.add}
    </Button>
  )
}

function Suggestions({ rows }: { rows: Suggestion[] }) {
  const t = useMessages(messages)
  const scoreBar = ({ score }: Suggestion) => (
    <Group gap="xs" wrap="nowrap" justify="flex-end">
      <Progress aria-hidden w={64} size="sm" value={(100 * score) / rows[0]!.score} />
      {formatScore(score, 2)}
    </Group>
  )
  return (
    <DataTable
      label={t.title}
      rows={rows}
      empty={t.none}
      maxHeight="max(240px, 100vh - 385px)"
      columns={[
        { id: 'pattern', title: t.pattern, value: ({ c, v }) => c + v },
        { id: 'nouns', title: t.nouns, render: ({ nouns }) => <span lang="ja">{nouns.join('、')}</span> },
        { id: 'score', title: t.score, numeric: true, value: ({ score }) => score, render: scoreBar },
        { id: 'nounCount', title: t.nounCount, numeric: true, value: ({ nounCount }) => nounCount },
        { id: 'count', title: t.count, numeric: true, value: ({ count }) => count },
        {
          id: 'share',
          title: t.share,
          numeric: true,
          value: ({ actionShare }) => actionShare,
          render: ({ actionShare }) => formatPercent(actionShare),
        },
        { id: 'add', title: t.lexicon, numeric: true, render: (row) => <AddButton {...row} /> },
      ]}
    />
  )
}

export function Discovery() {
  const t = useMessages(messages)
  const query = useQuery(trpc.corpus.suggestions.queryOptions())
  const discover = useJob(() => api.corpus.discover.mutate({}))
  const look = { loading: discover.isPending, onClick: () => discover.mutate(undefined) }
  return (
    <Loaded query={query}>
      {(found) =>
        found ? (
          <Stack gap="xs">
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm" c="dimmed">
                {found.isStale ? t.stale : t.how}
              </Text>
              <Button size="xs" flex="none" variant={found.isStale ? 'filled' : 'default'} {...look}>
                {t.again}
              </Button>
            </Group>
            <Suggestions rows={found.rows} />
          </Stack>
        ) : (
          <Empty icon={IconTelescope} title={t.title} description={t.how}>
            <Button {...look}>{t.look}</Button>
          </Empty>
        )
      }
    </Loaded>
  )
}
