import { compareText, groupBy } from '../../engine/collections'
import { cached, type Project } from '../project'
import type { ItemKind } from '../review/contract'
import { currentDecisions } from './decisions'
import { wordOfKey } from './keys'
import {
  classCounts,
  filesVersion,
  findInstance,
  type Passage,
  passageOf,
  type StoredInstance,
} from './stored'

const CARD_REACH = 1500

export interface InstanceContent extends Passage {
  id: string
  word: string
  domain: string
  /** Those in use for the word. */
  labels: string[]
}

const countsByWord = cached((project) => groupBy(classCounts(project), ({ word }) => word), filesVersion)

/** A label that people made up comes last, so that it moves no other to a new key. */
export function labelsOfWord(project: Project, word: string): string[] {
  const given = (countsByWord(project).get(word) ?? []).flatMap(({ label }) => label ?? []).sort(compareText)
  return [...new Set([...given, ...(currentDecisions(project).named.get(word) ?? [])])]
}

export const allLabels = (project: Project) =>
  [...new Set([...countsByWord(project).keys()].flatMap((word) => labelsOfWord(project, word)))].sort(
    compareText,
  )

export function contentOf(project: Project, instance: StoredInstance): InstanceContent {
  const { id, word, domain } = instance
  return { id, word, domain, ...passageOf(instance, CARD_REACH), labels: labelsOfWord(project, word) }
}

/** What the two kinds of item have in common. */
export const ABOUT_AN_INSTANCE = {
  groupOf: wordOfKey,
  unitOf: (key) => key,
  textFields: ['text'],
  fields(project, key) {
    const { id = null, text = null, start = null, end = null, domain } = findInstance(project, key) ?? {}
    return { id, word: wordOfKey(key) || null, domain: domain || null, text, start, end }
  },
} satisfies Partial<ItemKind>
