import { Box, SimpleGrid, Stack, Text } from '@mantine/core'
import { type ComponentProps, useMemo } from 'react'
import type { PairContent } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { Marked } from '../../components/Marked'
import { wordDifference } from '../../components/word-difference'

const messages = defineMessages({
  en: {
    source: 'Source',
    candidate: 'Candidate',
    context: 'Context',
    reference: 'Reference',
    removed: 'This pair has been removed from the project.',
  },
  ja: {
    source: '原文',
    candidate: '候補',
    context: '文脈',
    reference: '参照文',
    removed: 'このペアはプロジェクトから削除されています。',
  },
})

/** From this length on, texts are set smaller and side by side. A context or a reference then scrolls on its own. */
const LONG_TEXT = 240

/** Kanji are drawn in their Japanese shapes only where there is kana. */
const languageOf = (text: string) => (/[\u3041-\u30ff]/.test(text) ? 'ja' : '')

interface PassageProps extends Partial<ComponentProps<typeof Marked>> {
  text: string
  label?: string
  scrolls?: boolean
}

function Passage({ label, text, spans = [], tone, scrolls }: PassageProps) {
  return (
    <Box className="sentence" data-tone={tone ?? 'plain'} miw={0} role="group" aria-label={label}>
      {label && (
        <Text size="xs" c="dimmed" aria-hidden>
          {label}
        </Text>
      )}
      <Box
        dir="auto"
        mih="1.7em"
        mah={scrolls ? '20vh' : undefined}
        tabIndex={scrolls ? 0 : undefined}
        style={{ whiteSpace: 'pre-wrap', overflowY: scrolls ? 'auto' : undefined }}
      >
        <Marked text={text} spans={spans} tone={tone} lang={languageOf(text)} />
      </Box>
    </Box>
  )
}

const useDifference = (first = '', second = '') =>
  useMemo(() => wordDifference(first, second), [first, second])

/** A source over its candidate, with the words that differ marked, for a table or a list. */
export function PairDifference({ source, candidate }: { source: string; candidate: string }) {
  const [before, after] = useDifference(source, candidate)
  return (
    <Stack gap={4} lh={1.6}>
      <Passage text={source} spans={before} tone="before" />
      <Passage text={candidate} spans={after} tone="after" />
    </Stack>
  )
}

/** What a judge reads. With two candidates, it is their difference from each other that is marked. */
export function PairTexts({
  source,
  candidates,
  context,
  references,
  isSmall,
}: PairContent & { isSmall?: boolean }) {
  const t = useMessages(messages)
  const isComparison = candidates.length > 1
  const [first = '', second = ''] = isComparison ? candidates : [source, candidates[0]]
  const [before, after] = useDifference(first, second)
  const isLong = [source, ...candidates].some(({ length }) => length > LONG_TEXT)
  const compared = isComparison && <Passage label={t.source} text={source} />
  if (candidates.length === 0) return <Text c="dimmed">{t.removed}</Text>
  return (
    <Stack gap="sm" fz={isLong || isSmall ? 15 : 19} lh={1.7}>
      {context && (
        <Box fz="sm">
          <Passage label={t.context} text={context} scrolls={context.length > LONG_TEXT} />
        </Box>
      )}
      {!isLong && compared}
      <SimpleGrid cols={(isLong ? 1 : 0) + candidates.length} spacing="lg" verticalSpacing="sm">
        {isLong && compared}
        <Passage
          label={isComparison ? 'A' : t.source}
          text={first}
          spans={before}
          tone={isComparison ? 'after' : 'before'}
        />
        <Passage label={isComparison ? 'B' : t.candidate} text={second} spans={after} tone="after" />
      </SimpleGrid>
      {references.map((reference, index) => (
        <Box key={index} fz="sm">
          <Passage label={t.reference} text={reference} scrolls={reference.length > LONG_TEXT} />
        </Box>
      ))}
    </Stack>
  )
}
