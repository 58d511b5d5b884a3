import { Anchor, Paper, Select, SimpleGrid, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { goTo, screenLink } from '../../../app/location'
import { Stat } from '../../../components/Stat'
import type { Overview } from '../TrainingPage'
import { useAnalysis } from '../analysis'
import { terms } from '../terms'

const messages = defineMessages({
  en: {
    sides: { source: 'Source', target: 'Target' },
    meanings: { source: 'What a model learns from.', target: 'What the model is for.' },
    none: 'None, and none is needed to find wrong labels.',
    testMeaning: 'It only scores the models.',
    suspectMeaning: 'Their labels are more likely wrong than right.',
    others: { source: 'All others', target: 'Unlabelled' },
    size: (size: number, labelled: number) =>
      `${counted(size, 'instance')}, ${formatCount(labelled)} labelled`,
    labelled: (count: number) => `${formatCount(count)} labelled`,
    notLocked: 'Lock one before you review',
    more: (unlike: number, conflict: number) =>
      `Unlike the target: ${formatCount(unlike)}. Conflicting duplicates: ${formatCount(conflict)}.`,
  },
  ja: {
    sides: { source: 'ソース', target: 'ターゲット' },
    meanings: { source: '学習に使う事例です。', target: 'モデルを使いたい事例です。' },
    none: 'なくてもラベルは点検できます。',
    testMeaning: '採点だけに使います。',
    suspectMeaning: '誤りの確率が半分を超えるラベルです。',
    others: { source: 'ほかのすべて', target: 'ラベルなし' },
    size: (size, labelled) => `${formatCount(size)} 件（ラベル付き ${formatCount(labelled)} 件）`,
    labelled: (count) => `ラベル付き ${formatCount(count)} 件`,
    notLocked: '点検の前に固定する',
    more: (unlike, conflict) =>
      `ターゲットに似ていない事例は ${formatCount(unlike)} 件、重複と矛盾する事例は ${formatCount(conflict)} 件。`,
  },
})

/** No domain is this, since domains are trimmed. */
const OTHERS = ' '

function SideChoice({
  side,
  overview: { domains, chosen, roles, isHeldOut },
}: {
  side: 'source' | 'target'
  overview: Overview
}) {
  const t = useMessages(messages)
  const { noDomain } = useMessages(terms)
  const analysis = useAnalysis()
  const choose = useMutation(trpc.training.data.chooseDomains.mutationOptions({ onSuccess: analysis.start }))
  const parts = side === 'source' ? [roles.source] : [roles.target, ...(isHeldOut ? [] : [roles.test])]
  const total = (name: 'size' | 'labelled') => parts.reduce((count, part) => count + part[name], 0)

  function change(value: string | null) {
    const next = { ...chosen, [side]: value === OTHERS ? null : value }
    const { source, target } = next
    choose.mutate({
      source: source === target ? null : source,
      target: target ?? undefined,
      unlabelled: target === null,
    })
  }

  const named = domains.filter(({ name }) => side === 'target' || name !== chosen.target)
  return (
    <Paper withBorder px="md" py="sm">
      <Select
        label={t.sides[side]}
        labelProps={{ fz: 'xs', fw: 400, c: 'dimmed' }}
        limit={200}
        data={[
          { value: OTHERS, label: t.others[side] },
          ...named.map(({ name }) => ({ value: name, label: name || noDomain })),
        ]}
        value={chosen[side] ?? OTHERS}
        onChange={change}
      />
      <Text size="xs" c="dimmed" mt={4}>
        {side === 'target' && total('size') === 0 ? t.none : t.size(total('size'), total('labelled'))}
      </Text>
      <Text size="xs" c="dimmed">
        {t.meanings[side]}
      </Text>
    </Paper>
  )
}

/** The choice of source and target, and what there is to do next. */
export function Domains({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const { test, copy } = overview.roles
  const flagged = overview.analysis?.flagged
  return (
    <SimpleGrid cols={4}>
      <SideChoice side="source" overview={overview} />
      <SideChoice side="target" overview={overview} />
      <Stat
        label={names.roles.test}
        value={formatCount(test.size)}
        note={
          test.size > 0 ? (
            <>
              {t.labelled(test.labelled)}
              {copy.size > 0 && (
                <Anchor inherit display="block" href={screenLink('review', { tab: 'table', role: 'copy' })}>
                  {names.copies(copy.size)}
                </Anchor>
              )}
            </>
          ) : (
            <Anchor inherit href={screenLink('label', { part: 'test' })}>
              {t.notLocked}
            </Anchor>
          )
        }
        meaning={t.testMeaning}
        onOpen={() => goTo('label', { part: 'test' })}
      />
      <Stat
        label={names.reasons.mislabelled}
        value={formatCount(flagged?.mislabelled)}
        note={t.suspectMeaning}
        meaning={
          flagged && flagged.unlike + flagged.conflict > 0
            ? t.more(flagged.unlike, flagged.conflict)
            : undefined
        }
        onOpen={flagged && (() => goTo('review', { reason: 'mislabelled' }))}
      />
    </SimpleGrid>
  )
}
