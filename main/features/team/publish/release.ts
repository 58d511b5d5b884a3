import { createHash } from 'node:crypto'
import { z } from 'zod'
import type { FrozenItem } from '../../../core/gold'
import type { Project } from '../../../core/project'
import { kindNamed } from '../../../core/review/kinds'
import { categoryOf } from '../../../engine/log/derive'

/** All that is taken from the record of what was shown. */
const placeSchema = z.object({
  sentence: z.string(),
  source: z.string(),
  line: z.number(),
  start: z.number(),
  end: z.number(),
})

function placeShown(project: Project, { kind, key }: FrozenItem) {
  const context = project.value<string>(
    `SELECT e.context FROM items i JOIN events e ON e.item = i.id
     WHERE i.kind = ? AND i.key = ? AND e.context NOTNULL ORDER BY e.id`,
    [kind, key],
  )
  // An answer from a file was shown nothing; the place is then that of an example.
  const example = () => kindNamed(project, kind).exampleOf?.(project, key)
  const { data } = placeSchema.safeParse(context === undefined ? example() : JSON.parse(context))
  // A source's folder would give away the computer it was read on.
  return data && { ...data, source: data.source.split(/[\\/]/).at(-1) }
}

/**
 * Ids, offsets and labels, without text or comments. The digest lets someone who holds the corpus check
 * that they have found the text that the offsets count in.
 */
export function releaseRows(project: Project, items: readonly FrozenItem[]) {
  return items
    .filter(({ verdict }) => verdict !== null)
    .map((item) => {
      const { fields, textFields } = kindNamed(project, item.kind)
      const named = fields(project, item.key)
      const { sentence, ...place } = placeShown(project, item) ?? { sentence: undefined }
      const text = sentence ?? named[textFields[0] ?? '']
      return {
        ...Object.fromEntries(Object.entries(named).filter(([name]) => !textFields.includes(name))),
        ...place,
        text_sha256: typeof text === 'string' ? createHash('sha256').update(text).digest('hex') : null,
        verdict: item.verdict,
        value: item.value,
        basis: item.basis,
        votes: item.votes.map(([annotator, verdict, value]) => [annotator, categoryOf({ verdict, value })]),
      }
    })
}
