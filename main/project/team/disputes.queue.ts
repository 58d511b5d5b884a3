import type { QueueSource } from '../review/contract'
import { disputesOf } from './disputes'

/** `disputes:KIND`: the items on which people differ, for someone to rule on. */
export default {
  name: 'disputes',
  open: (project, kind) => ({
    blind: true,
    adjudicates: true,
    items: () => disputesOf(project, kind).open,
    progress() {
      const { open, total } = disputesOf(project, kind)
      return { done: total - open.length, total }
    },
  }),
} satisfies QueueSource
