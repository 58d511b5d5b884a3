// The project's lexicon: the shipped one, with the project's edits on top.
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { ProjectPart } from '../../../core/feature'
import { cached, type Project } from '../../../core/project'
import { isForm, type ListedForm } from '../../../engine/paraphrase/forms'
import { type PatternId, patternKey } from '../../../engine/paraphrase/items'
import { applyEdits, type Lexicon, openPattern } from '../../../engine/paraphrase/lexicon/lexicon'
import { UserError } from '../../../engine/user-error'
import { loadForms, shippedLexicon } from '../../../formats/shipped-lexicon'

const SETTING = 'lexicon'

const words = z.array(z.string()).readonly()
const forms = z.array(z.string().refine(isForm)).readonly()
const reading = { forms, arguable: forms }
const pattern = z.object({
  c: z.string(),
  v: z.string(),
  ...reading,
  rules: z.array(z.object({ nouns: words, classes: words, ...reading })).readonly(),
  isOpen: z.boolean().optional(),
})
const entries = <Value extends z.ZodType>(value: Value) => z.array(z.tuple([z.string(), value])).default([])

const editsSchema = z.object({
  patterns: entries(pattern.nullable()),
  verbs: entries(z.string().nullable()),
  classes: entries(words.nullable()),
  /** Forms offered after the shipped ones, each with its gloss. */
  forms: entries(z.string()),
  /** Types chosen for a pattern's induced rules. */
  ruleTypes: entries(z.enum(['Any', 'Class', 'Instance'])),
})

export type Edits = z.infer<typeof editsSchema>

export const lexiconRevision = (project: Project) =>
  project.value<string>('SELECT value FROM settings WHERE name = ?', SETTING) ?? ''

export const lexiconEdits = cached((project): Edits => {
  const { data } = editsSchema.safeParse(project.setting(SETTING) ?? {})
  if (data) return data
  throw new UserError(
    "the project's lexicon edits are damaged; restore a backup",
    'プロジェクトの辞書の編集内容が壊れています。バックアップから復元してください',
  ).at(project.path)
}, lexiconRevision)

export const projectLexicon = cached(
  (project): Lexicon => applyEdits(shippedLexicon(), lexiconEdits(project)),
  lexiconRevision,
)

/** The shipped forms, then the project's own. */
export const projectForms = (project: Project): Pick<ListedForm, 'form' | 'gloss'>[] => [
  ...loadForms(),
  ...lexiconEdits(project).forms.map(([added, gloss]) => ({ form: added, gloss: { en: gloss, ja: gloss } })),
]

/** Sets one edit. Undefined drops it, which brings back what shipped. */
export function setEdit<Part extends keyof Edits>(
  project: Project,
  part: Part,
  name: string,
  value: Edits[Part][number][1] | undefined,
): void {
  project.transaction(() => {
    const edits = lexiconEdits(project)
    const changed = new Map<string, unknown>(edits[part])
    if (value === undefined) changed.delete(name)
    else changed.set(name, value)
    project.setSetting(SETTING, { ...edits, [part]: [...changed] })
  })
}

/** Lists a normalised pattern, unless it is listed. Its forms are left for judgments to teach. */
export function addPattern(project: Project, { c, v }: PatternId): void {
  const key = patternKey({ c, v })
  if (projectLexicon(project).patterns.has(key)) return
  setEdit(project, 'patterns', key, shippedLexicon().patterns.has(key) ? undefined : openPattern(c, v))
}

function differingEdits(project: Project, other: Project) {
  const [ours, theirs] = [lexiconEdits(project), lexiconEdits(other)]
  return (Object.keys(theirs) as (keyof Edits)[]).flatMap((part) => {
    const held = new Map<string, unknown>(ours[part])
    return theirs[part]
      .filter(([name, value]) => !isDeepStrictEqual(held.get(name), value))
      .map(([name, value]) => ({ part, name, value, isNew: !held.has(name) }))
  })
}

const lexiconPart = {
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

export default [lexiconPart]
