import { Text } from '@mantine/core'
import { cardViewOf } from '../../features'
import type { Fields } from './cards'

/** Any kind's item in a cell of a table. */
export function ItemSummary({ kind, fields }: { kind: string; fields: Fields }) {
  return (
    <Text size="sm" lineClamp={2}>
      {cardViewOf(kind)?.summarize?.(fields) ??
        Object.values(fields)
          .filter((field) => field !== null && field !== '')
          .join(' · ')}
    </Text>
  )
}
