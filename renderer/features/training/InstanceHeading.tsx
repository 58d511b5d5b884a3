import { Text } from '@mantine/core'
import type { InstanceContent } from '../../../main/hosts/api/types'
import { PassageText } from './PassageText'

const LONG_TEXT = 160

/** Where an instance is from. */
export const captionOf = ({ content: { id, word, domain } }: { content: InstanceContent }) =>
  [word, domain, id].filter(Boolean).join(' · ')

export function InstanceHeading({ content }: { content: InstanceContent }) {
  return (
    <Text fz={content.text.length > LONG_TEXT ? 15 : 20} c="bright" style={{ whiteSpace: 'pre-line' }}>
      <PassageText passage={content} />
    </Text>
  )
}
