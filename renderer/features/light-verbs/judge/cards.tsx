// The two kinds that are answered from a paraphrase's card. They have cards of their own only when adjudicated or edited.
import { Stack, Text } from '@mantine/core'
import type { Candidate, RewrittenSentence, ShownItem } from '../../../../main/hosts/api/types'
import { defineCard } from '../../../core/review/cards'

export const candidateCard = defineCard<ShownItem<Candidate>>({
  kind: 'candidate',
  Body: ({ item: { content } }) => (
    <Text fz={28} fw={600} c="bright" lang="ja">
      {content.n + content.c + content.v}
    </Text>
  ),
  summarize: ({ n, c, v }) => `${n}${c}${v}`,
})

export const rewriteCard = defineCard<ShownItem<RewrittenSentence>>({
  kind: 'rewrite',
  Body: ({ item: { content } }) => (
    <Stack gap="xs">
      <Text size="lg" className="sentence" lang="ja">
        {content.sentence}
      </Text>
      <Text size="lg" className="sentence" lang="ja" data-tone="after">
        {content.rewritten}
      </Text>
    </Stack>
  ),
  summarize: ({ sentence, rewritten }) => `${sentence} → ${rewritten}`,
})
