import { kindNamed } from '../review/kinds'

/** With fewer words than this, resampling words could never show a difference. */
const ENOUGH_GROUPS = 10

type Grouped = { key: string; group: string }

/** Gives what each of these items is resampled with: its kind's unit or, where that is the item alone, its word. */
export function unitAmong(kind: string, items: readonly Grouped[]): (item: Grouped) => string {
  const { unitOf } = kindNamed(kind)
  const byGroup =
    items.every(({ key }) => unitOf(key) === key) &&
    new Set(items.map(({ group }) => group)).size >= ENOUGH_GROUPS
  return ({ key, group }) => (byGroup ? group : unitOf(key))
}
