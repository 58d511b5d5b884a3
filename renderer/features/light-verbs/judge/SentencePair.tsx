import { Box, Text } from '@mantine/core'
import type { Illustration } from '../../../../main/hosts/api/types'
import { fileName } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Marked } from '../../../components/Marked'

const messages = defineMessages({
  en: {
    place: (file: string, line: number) => `${file}, line ${line}`,
    excerpt: 'The sentence could not be rewritten whole, so only the phrase is replaced.',
    notRewritten: 'This sentence cannot take the form as it stands. Judge the two phrases.',
  },
  ja: {
    place: (file, line) => `${file} ${line} 行目`,
    excerpt: '文全体は書き換えられないため、句だけを置き換えています。',
    notRewritten: 'この文はそのままでは書き換えられません。2 つの句を比べて判定してください。',
  },
})

interface Props {
  example: Illustration['examples'][number]
  size: number
  /** Its paraphrases are shown elsewhere. */
  isAlone?: boolean
}

/** A sentence of the corpus over its paraphrase, with the difference marked in both. */
export function SentencePair({ example, size, isAlone }: Props) {
  const t = useMessages(messages)
  const { text, rewritten } = example
  const newSpans = rewritten?.edits.map(({ newStart, newEnd }) => ({ start: newStart, end: newEnd }))
  return (
    <Box fz={size} lh={1.7}>
      <Box className="sentence" data-tone="before">
        <Marked text={text} spans={rewritten?.edits ?? [example]} tone="before" />
      </Box>
      {rewritten && newSpans && (
        <Box className="sentence" data-tone="after" mt="0.3em">
          <Marked text={rewritten.text} spans={newSpans} tone="after" />
        </Box>
      )}
      <Text size="xs" c="dimmed" mt={4}>
        {t.place(fileName(example.source), example.line)} {!rewritten && !isAlone && `· ${t.notRewritten}`}
        {example.isExcerpt && `· ${t.excerpt}`}
      </Text>
    </Box>
  )
}
