import type { QueueSource } from '../review/contract'
import { countDisputes, openDisputes } from './disputes'

/** `disputes:KIND`: the items on which people differ, for someone to rule on. */
export default {
  name: 'disputes',
  open: (project, kind) => ({
    blind: true,
    adjudicates: true,
    items: () => openDisputes(project, kind),
    progress() {
      const done = countDisputes(project, kind, 'settled')
      return { done, total: done + countDisputes(project, kind, 'open') }
    },
  }),
} satisfies QueueSource
