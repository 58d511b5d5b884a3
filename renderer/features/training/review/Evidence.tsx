import { SimpleGrid, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { Passage } from '../../../../main/hosts/api/types'
import { trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { Loaded } from '../../../components/Loaded'
import { type Line, PassageList } from '../PassageList'

const messages = defineMessages({
  en: {
    conflicts: 'The same text with another label',
    neighbours: 'Similar texts in the source, with their labels',
    influenced: 'What it does to the target’s predictions',
    influenceHelp: (label: string) =>
      `An arrow goes from the prediction without it to the one with it. Points are added to the chance of ${label}.`,
    influencedNearby: ' (in a model of its neighbours)',
    none: 'None.',
    notPrepared:
      'In a set this large, neighbours are found for the first suspects only. Rank again to see more.',
  },
  ja: {
    conflicts: 'ラベルの違う同じテキスト',
    neighbours: 'ソースの似た事例とそのラベル',
    influenced: 'ターゲットの予測への影響',
    influenceHelp: (label) =>
      `矢印は、この事例がないときの予測から、あるときの予測への変化です。pt は「${label}」の確率の増減です。`,
    influencedNearby: '（近い事例だけのモデル）',
    none: 'ありません。',
    notPrepared:
      '事例が多いため、近い事例は上位の候補についてだけ調べています。順位を更新すると続きを調べます。',
  },
})

/** It is fetched apart from the card, so that training a model never holds up the next item. */
export function Evidence({
  instance,
  label,
  isLearned = true,
}: {
  instance: string
  label: string | null
  isLearned?: boolean
}) {
  const t = useMessages(messages)
  const query = useQuery(
    trpc.training.review.evidence.queryOptions(
      { key: instance },
      { staleTime: 'static', gcTime: 0, placeholderData: undefined },
    ),
  )
  const labelled = (passage: Passage & { label: string | null }): Line => ({
    passage,
    tag: passage.label,
    isAgainst: passage.label !== label,
  })
  return (
    <Loaded query={query}>
      {({ scope, hasTarget, conflicts, neighbours, influenced }) => (
        <>
          {conflicts.length > 0 && <PassageList title={t.conflicts} lines={conflicts.map(labelled)} />}
          {scope === 'none' ? (
            isLearned && (
              <Text size="sm" c="dimmed">
                {t.notPrepared}
              </Text>
            )
          ) : (
            <SimpleGrid cols={isLearned && hasTarget ? 2 : 1}>
              <PassageList title={t.neighbours} lines={neighbours.map(labelled)} empty={t.none} />
              {isLearned && hasTarget && (
                <PassageList
                  title={t.influenced + (scope === 'whole' ? '' : t.influencedNearby)}
                  help={t.influenceHelp(label ?? '')}
                  empty={t.none}
                  lines={influenced.map((target) => {
                    const isFlipped = target.with !== target.without
                    const points = `${target.shift < 0 ? '−' : '+'}${Math.round(Math.abs(100 * target.shift))} pt`
                    return {
                      passage: target,
                      tag: isFlipped ? `${target.without} → ${target.with}` : points,
                      isAgainst: isFlipped,
                    }
                  })}
                />
              )}
            </SimpleGrid>
          )}
        </>
      )}
    </Loaded>
  )
}
