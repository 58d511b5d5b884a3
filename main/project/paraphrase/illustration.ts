import { getOrCreate } from '../../engine/collections'
import { phraseOf } from '../../engine/paraphrase/forms'
import { itemKey, type ParaphraseItem } from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import type { EditedText } from '../../engine/paraphrase/rewriting/edits'
import { rewriteExample } from '../../engine/paraphrase/rewriting/paraphraser'
import { rewritingResources } from '../../formats/paraphraser'
import { candidateCount, candidateExamples, type Example } from '../corpus/candidates'
import { candidateTally } from '../corpus/stored'
import { cached, type Project } from '../project'
import { projectLexicon } from './lexicon'

const EXAMPLES_TRIED = 12
const EXAMPLES_SHOWN = 6
const ILLUSTRATIONS_KEPT = 16
/** Longer sentences slow the reader down, so they come last. */
const EASY_LENGTH = 70

export interface Illustration extends ParaphraseItem {
  /** The plain phrase, such as 感動させる. */
  phrase: string
  count: number
  /** `rewritten` is null where the sentence cannot take the form. */
  examples: (Example & { rewritten: EditedText | null })[]
}

/** A noun with no known verb is still asked about, as if it took する. */
export const verbOrGuess = (project: Project, noun: string) =>
  verbOf(projectLexicon(project), noun) ?? `${noun}する`

/** The latest few, which the review screen prepares before it shows them. */
const recent = cached(() => new Map<string, Illustration>(), candidateTally, projectLexicon)

/** An item with sentences of the corpus, the easiest to judge first. */
export function illustrate(project: Project, item: ParaphraseItem): Illustration {
  const kept = recent(project)
  if (kept.size > ILLUSTRATIONS_KEPT) kept.delete(kept.keys().next().value!)
  return getOrCreate(kept, itemKey(item), () => makeIllustration(project, item))
}

function makeIllustration(project: Project, item: ParaphraseItem): Illustration {
  const examples = candidateExamples(project, item, EXAMPLES_TRIED)
    .map((example) => {
      const resources = rewritingResources(projectLexicon(project))
      return { ...example, rewritten: rewriteExample(resources, example.text, item, example.start) ?? null }
    })
    .sort(
      (a, b) =>
        Number(a.rewritten === null) - Number(b.rewritten === null) ||
        Math.max(EASY_LENGTH, a.text.length) - Math.max(EASY_LENGTH, b.text.length),
    )
  return {
    ...item,
    phrase: phraseOf(verbOrGuess(project, item.n), item.form),
    count: candidateCount(project, item),
    examples: examples.slice(0, EXAMPLES_SHOWN),
  }
}
