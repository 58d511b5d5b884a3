import type { ItemRef } from '../log/items'
import type { QueueSource } from '../review/contract'
import { ROW } from './row-items'

const IS_ANSWERED = `EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id
  WHERE i.kind = @kind AND i.key = s.key AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

/** `rows:RUN`: the suspects of a ranking. */
export default {
  name: 'rows',
  open: (project, run) => ({
    items: (annotator) =>
      project.all<ItemRef>(
        `SELECT @kind AS kind, key FROM suspect_rows s WHERE run = @run AND NOT ${IS_ANSWERED} ORDER BY position`,
        { kind: ROW, run: Number(run), annotator },
      ),
    progress: (annotator) =>
      project.get<{ done: number; total: number }>(
        `SELECT count(*) AS total, count(*) FILTER (WHERE ${IS_ANSWERED}) AS done FROM suspect_rows s WHERE run = @run`,
        { kind: ROW, run: Number(run), annotator },
      )!,
  }),
} satisfies QueueSource
