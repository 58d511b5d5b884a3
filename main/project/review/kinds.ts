import { UserError } from '../../engine/user-error'
import type { Item, ItemRef } from '../log/items'
import type { Project } from '../project'
import type { Card, ItemKind } from './contract'

export const ITEM_KINDS = Object.values(
  import.meta.glob<ItemKind>('../**/*.kind.ts', { eager: true, import: 'default' }),
)

export function kindNamed(name: string): ItemKind {
  const kind = ITEM_KINDS.find((each) => each.name === name)
  if (kind) return kind
  const known = ITEM_KINDS.map((each) => each.name).join(', ')
  throw new UserError(
    `no kind of item is called ${name} (${known})`,
    `${name} という種類の項目はありません (${known})`,
  )
}

export const itemOf = ({ kind, key }: ItemRef): Item => ({ kind, key, group: kindNamed(kind).groupOf(key) })

/** A blind file shows and records nothing that comes from a model. */
export const isBlindFile = (project: Project) => project.setting<boolean>('blind') === true

/** The card that the file carries for the item, or else one made from the project's data. */
export function cardOf(project: Project, { kind, key }: ItemRef): Card {
  const carried = project.value<string>(
    `SELECT l.card FROM items i JOIN list_items l ON l.item = i.id
     WHERE i.kind = ? AND i.key = ? AND l.card NOTNULL`,
    [kind, key],
  )
  const card = carried === undefined ? kindNamed(kind).card(project, key) : (JSON.parse(carried) as Card)
  return isBlindFile(project) ? { ...card, prediction: null, hint: null } : card
}
