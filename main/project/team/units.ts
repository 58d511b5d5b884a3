import { kindNamed } from '../review/kinds'

/** With fewer words than this, resampling words could never show a difference. */
const ENOUGH_GROUPS = 10

/** Adds what each item is resampled with: its kind's unit or, where that is the item alone, its word. */
export function withUnits<Row extends { key: string; group: string }>(kind: string, items: readonly Row[]) {
  const { unitOf } = kindNamed(kind)
  const byGroup =
    items.every(({ key }) => unitOf(key) === key) &&
    new Set(items.map(({ group }) => group)).size >= ENOUGH_GROUPS
  return items.map((item) => ({ ...item, unit: byGroup ? item.group : unitOf(item.key) }))
}
