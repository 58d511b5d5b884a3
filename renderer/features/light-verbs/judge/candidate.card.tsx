import { Text } from '@mantine/core'
import type { Candidate } from '../../../../main/hosts/api/types'
import { useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import type { CardProps, CardView } from '../../../core/review/contract'
import { PARAPHRASE_KEYS as KEYS } from './keys'

const QUESTION = {
  en: 'Does any form of the noun’s verb mean this?',
  ja: '名詞を動詞にして、同じ意味になる形式はありますか？',
}
const HAS_FORM = { en: 'Some form fits', ja: '合う形式がある' }

function Body({ item: { content } }: CardProps<Candidate, never>) {
  return (
    <div>
      <Text size="sm" c="dimmed">
        {useMessages(QUESTION)}
      </Text>
      <Text fz={28} fw={600} c="bright" lang="ja">
        {content.n + content.c + content.v}
      </Text>
    </div>
  )
}

function Choices({ answer }: CardProps<Candidate, never>) {
  return (
    <>
      <KeyButton action={KEYS.yes} onPress={() => answer('has-form')}>
        {useMessages(HAS_FORM)}
      </KeyButton>
      <KeyButton action={KEYS.noForm} onPress={() => answer('no-form')} />
      <KeyButton action={KEYS.noVerb} onPress={() => answer('no-verb')} />
    </>
  )
}

export default {
  kind: 'candidate',
  Body,
  Choices,
  summarize: ({ n, c, v }) => `${n}${c}${v}`,
  describe: ({ verdict }) =>
    ({ 'no-form': KEYS.noForm.label, 'no-verb': KEYS.noVerb.label })[verdict] ?? HAS_FORM,
} satisfies CardView<Candidate, never>
