import { kindNamed } from '../review/kinds'

/** With fewer words than this, resampling words could never show a difference. */
const ENOUGH_GROUPS = 10

/** Items are resampled with their kind's unit or, where that is the item alone and words are many, with their word. */
export function isResampledByGroup(kind: string, items: readonly { key: string; group: string }[]): boolean {
  const { unitOf } = kindNamed(kind)
  return (
    items.every(({ key }) => unitOf(key) === key) &&
    new Set(items.map(({ group }) => group)).size >= ENOUGH_GROUPS
  )
}
