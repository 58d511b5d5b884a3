import { Stack, Text } from '@mantine/core'
import type { RewrittenSentence } from '../../../../main/hosts/api/types'
import { useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import type { CardProps, CardView } from '../../../core/review/contract'
import { PARAPHRASE_KEYS as KEYS } from './keys'

const QUESTION = { en: 'Is the second sentence well formed?', ja: '書き換えた文は自然ですか？' }
const GOOD = { en: 'Well rewritten', ja: '書き換えは自然' }

function Body({ item: { content } }: CardProps<RewrittenSentence, never>) {
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        {useMessages(QUESTION)}
      </Text>
      <Text size="lg" className="sentence" lang="ja">
        {content.sentence}
      </Text>
      <Text size="lg" className="sentence" lang="ja" data-tone="after">
        {content.rewritten}
      </Text>
    </Stack>
  )
}

function Choices({ answer }: CardProps<RewrittenSentence, never>) {
  return (
    <>
      <KeyButton action={KEYS.yes} onPress={() => answer('good')}>
        {useMessages(GOOD)}
      </KeyButton>
      <KeyButton action={KEYS.badRewrite} onPress={() => answer('bad')} />
    </>
  )
}

export default {
  kind: 'rewrite',
  Body,
  Choices,
  summarize: ({ sentence, rewritten }) => `${sentence} → ${rewritten}`,
  describe: ({ verdict }) => (verdict === 'bad' ? KEYS.badRewrite.label : GOOD),
} satisfies CardView<RewrittenSentence, never>
