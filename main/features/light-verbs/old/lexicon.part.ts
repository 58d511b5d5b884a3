import { isDeepStrictEqual } from 'node:util'
import type { Project } from '../../../core/project'
import type { ProjectPart } from '../../team/merge/contract'
import { type Edits, lexiconEdits, setEdit } from '../lexicon/lexicon'

function differingEdits(project: Project, other: Project) {
  const [ours, theirs] = [lexiconEdits(project), lexiconEdits(other)]
  return (Object.keys(theirs) as (keyof Edits)[]).flatMap((part) => {
    const held = new Map<string, unknown>(ours[part])
    return theirs[part]
      .filter(([name, value]) => !isDeepStrictEqual(held.get(name), value))
      .map(([name, value]) => ({ part, name, value, isNew: !held.has(name) }))
  })
}

export const lexiconPart = {
  title: { en: 'lexicon edits', ja: '辞書の編集' },
  preview(project, other) {
    const edits = differingEdits(project, other)
    const added = edits.filter(({ isNew }) => isNew).length
    return { added, kept: edits.length - added }
  },
  merge: (project, other) =>
    project.transaction(() => {
      for (const { part, name, value, isNew } of differingEdits(project, other)) {
        if (isNew) setEdit(project, part, name, value)
      }
    }),
} satisfies ProjectPart
