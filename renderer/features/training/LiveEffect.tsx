import { Group, Text } from '@mantine/core'
import { IconActivity } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../app/api'
import { counted, formatCount, formatPercent } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { wordsOf } from '../../app/notify'

const messages = defineMessages({
  en: {
    effect: 'Effect of the answers so far',
    waiting: 'After each answer the model is trained again, and what changed shows here.',
    tooLarge: 'Too many instances to train again after each answer. “Did it help?” shows the effect.',
    noTarget: 'With no target, the effect is unknown.',
    changed: (changed: number, targets: number) =>
      `${formatCount(changed)} of ${counted(targets, 'target prediction')} changed.`,
    accuracy: {
      instance: (count: number) => `Accuracy on ${counted(count, 'target label')} outside the test set:`,
      label: (count: number) => `Accuracy on ${counted(count, 'test label')}:`,
    },
    unknown: {
      instance: 'Accuracy is unknown without target labels.',
      label: 'Accuracy is unknown without test labels.',
    },
  },
  ja: {
    effect: 'ここまでの回答の効果',
    waiting: '回答するたびにモデルを学習し直し、その変化をここに示します。',
    tooLarge: '事例が多いため、回答ごとの再学習はしません。効果は「効果の測定」で確かめられます。',
    noTarget: 'ターゲットがないため、効果は不明です。',
    changed: (changed, targets) =>
      `ターゲット ${formatCount(targets)} 件のうち ${formatCount(changed)} 件で予測が変化。`,
    accuracy: {
      instance: (count) => `テストセット外のラベル ${formatCount(count)} 件での正解率:`,
      label: (count) => `テストセット ${formatCount(count)} 件での正解率:`,
    },
    unknown: {
      instance: 'ターゲットにラベルがないため、正解率は不明です。',
      label: 'テストセットにラベルがないため、正解率は不明です。',
    },
  },
})

type Kind = 'instance' | 'label'

function sentenceOn(
  effect: Outputs['training']['review']['effect'] | undefined,
  kind: Kind,
  t: typeof messages.en,
) {
  if (!effect) return t.waiting
  if (!effect.figures) return t.tooLarge
  const { changed, targets, scored, rightBefore, rightAfter } = effect.figures
  if (targets === 0) return t.noTarget
  const [before, after] = [rightBefore, rightAfter].map((right) => formatPercent(right / scored, 1))
  const accuracy = scored === 0 ? t.unknown[kind] : `${t.accuracy[kind](scored)} ${before} → ${after}`
  return `${t.changed(changed, targets)} ${accuracy}`
}

/** What the answers have done to the model of one word: the chosen one, or that of the latest answer. */
export function LiveEffect({ kind, word }: { kind: Kind; word: string | undefined }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { data, error } = useQuery(trpc.training.review.effect.queryOptions({ kind, word }))
  return (
    <Group gap="xs" wrap="nowrap" role="group" aria-label={t.effect} className="figures">
      <IconActivity size={16} color="var(--mantine-color-dimmed)" style={{ flex: 'none' }} />
      {data?.word && (
        <Text fw={600} size="sm" flex="none">
          {data.word}
        </Text>
      )}
      <Text size="sm" c={data ? undefined : 'dimmed'}>
        {error ? localize(wordsOf(error)) : sentenceOn(data, kind, t)}
      </Text>
    </Group>
  )
}
