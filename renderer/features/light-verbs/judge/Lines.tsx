import { Badge, Box, Kbd, Stack, Text, UnstyledButton } from '@mantine/core'
import { IconHelpSquareFilled, IconSquare, IconSquareCheckFilled } from '@tabler/icons-react'
import { formatPercent } from '../../../app/format'
import { keyOf, useKeys } from '../../../app/keys'
import { defineMessages, localize, useMessages } from '../../../app/language'
import { preferences } from '../../../app/preferences'
import { keyName } from '../../../components/KeyButton'
import { Marked } from '../../../components/Marked'
import { SentencePair } from './SentencePair'
import { LINE_KEYS } from './keys'
import type { Line, Ticks } from './ticks'

const messages = defineMessages({
  en: {
    otherSentence: 'another sentence',
    flagged: 'badly rewritten',
    engine: (chance: string, why: string) => `The engine gives this ${chance}: ${why}`,
    elsewhere: (phrases: string) => `Also ticked: ${phrases}`,
  },
  ja: {
    otherSentence: '別の文',
    flagged: '書き換えが不自然',
    engine: (chance, why) => `エンジンの見立ては ${chance}: ${why}`,
    elsewhere: (phrases) => `ほかに選択中: ${phrases}`,
  },
})

/** Characters kept on each side of the change. */
const CONTEXT = 12
const MARKS = {
  yes: { Icon: IconSquareCheckFilled, checked: true },
  unsure: { Icon: IconHelpSquareFilled, checked: 'mixed' },
  no: { Icon: IconSquare, checked: false },
} as const

type EditedText = NonNullable<Line['content']['examples'][number]['rewritten']>

/** The changed part of a rewritten sentence, which is all that differs from line to line. */
function Changed({ text, edits }: EditedText) {
  const characters = Array.from(text)
  const from = Math.max(0, (edits[0]?.newStart ?? 0) - CONTEXT)
  const to = (edits.at(-1)?.newEnd ?? 0) + CONTEXT
  const [before, after] = [from > 0 ? '…' : '', to < characters.length ? '…' : '']
  const shift = before.length - from
  const spans = edits.map(({ newStart, newEnd }) => ({ start: newStart + shift, end: newEnd + shift }))
  return <Marked text={before + characters.slice(from, to).join('') + after} spans={spans} tone="after" />
}

/** A card's paraphrases, one to a line, under the sentence that they rewrite. `turn` counts the calls for another sentence. */
export function Lines({ ticks, turn }: { ticks: Ticks; turn: number }) {
  const t = useMessages(messages)
  const { keys } = preferences.use()
  const { lines, inBulk, markOf, press } = ticks
  const actions = Object.values(LINE_KEYS)
  useKeys(lines.map((line, at) => [actions[at]!, () => press(line)]))

  const exampleOf = ({ content: { examples } }: Line) => examples[turn % Math.max(1, examples.length)]
  const examples = lines.flatMap((line) => exampleOf(line) ?? [])
  const usesOf = ({ text }: { text: string }) => examples.filter((each) => each.text === text).length
  const [shared] = examples.toSorted((a, b) => usesOf(b) - usesOf(a))
  const elsewhere = ticks.seen.filter((line) => !lines.includes(line) && markOf(line) === 'yes')

  return (
    <Stack gap={6}>
      {shared && !inBulk && (
        <SentencePair example={{ ...shared, rewritten: null, isExcerpt: false }} size={16} isAlone />
      )}
      <div>
        {lines.map((line, at) => {
          const { content, hint, related } = line
          const example = exampleOf(line)
          const mark = markOf(line) as keyof typeof MARKS
          const { Icon, checked } = MARKS[mark]
          const key = keyName(keyOf(actions[at]!, keys))
          const isElsewhere = !inBulk && example?.rewritten && example.text !== shared?.text
          // 受け付けられる is both the passive and the potential.
          const isAmbiguous = lines.some((other) => other !== line && other.content.phrase === content.phrase)
          return (
            <UnstyledButton
              key={at}
              className="tick-line"
              role="checkbox"
              aria-checked={checked}
              aria-keyshortcuts={key}
              onClick={() => press(line)}
            >
              <Kbd aria-hidden size="xs">
                {key}
              </Kbd>
              <Icon size={20} />
              <Box component="span" w={210} flex="none" fw={600} c="bright" lang="ja">
                {inBulk && `${content.n}${content.c}${content.v} → `}
                {content.phrase}
                {isAmbiguous && (
                  <Text span size="xs" c="dimmed" ml={4}>
                    {content.form}
                  </Text>
                )}
              </Box>
              <Box component="span" flex={1} miw={0}>
                {example?.rewritten && <Changed {...example.rewritten} />}
              </Box>
              {isElsewhere && (
                <Text span size="xs" c="dimmed">
                  {t.otherSentence}
                </Text>
              )}
              {related?.rewrite?.verdict === 'bad' && (
                <Badge component="span" color="red">
                  {t.flagged}
                </Badge>
              )}
              {hint && (
                <Text
                  span
                  size="xs"
                  c="dimmed"
                  className="figures"
                  title={t.engine(formatPercent(hint.score), localize(hint.why))}
                >
                  {formatPercent(hint.score)}
                </Text>
              )}
            </UnstyledButton>
          )
        })}
      </div>
      {elsewhere.length > 0 && (
        <Text size="sm">{t.elsewhere(elsewhere.map(({ content }) => content.phrase).join('、'))}</Text>
      )}
    </Stack>
  )
}
