import { cached, type Project } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { phraseOf, readTypedForm } from '../../engine/paraphrase/forms'
import {
  type Candidate,
  candidateKey,
  itemKey,
  type ParaphraseItem,
  parseItemKey,
} from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import type { EditedText } from '../../engine/paraphrase/rewriting/edits'
import { rewriteExample } from '../../engine/paraphrase/rewriting/paraphraser'
import { rewritingResources } from '../../formats/paraphraser'
import { candidateCount, candidateExamples, type Example } from '../corpus/candidates'
import { candidateTally } from '../corpus/counts'
import { PARAPHRASE } from './labels'
import { projectForms, projectLexicon } from './lexicon/lexicon'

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

/** Every listed form of a candidate and any that the annotator typed, each with their answer. */
export function formsOfCandidate(project: Project, annotator: string, candidate: Candidate) {
  const prefix = candidateKey(candidate)
  const answers = project.all<{ key: string; verdict: string }>(
    `SELECT i.key, a.verdict FROM items i CROSS JOIN answers a ON a.item = i.id
     WHERE i.kind = ? AND i.key > ? AND i.key < ? AND a.annotator = ? AND NOT a.conflict ORDER BY a.adjudicates`,
    [PARAPHRASE, `${prefix}\t`, `${prefix}\n`, annotator],
  )
  const verdicts = new Map(answers.map(({ key, verdict }) => [parseItemKey(key).form, verdict]))
  const glosses = new Map(projectForms(project).map(({ form, gloss }) => [form, gloss]))
  const verb = verbOrGuess(project, candidate.n)
  return [...new Set([...glosses.keys(), ...verdicts.keys()])].map((form) => ({
    key: itemKey({ ...candidate, form }),
    form,
    phrase: phraseOf(verb, form),
    gloss: glosses.get(form) ?? null,
    verdict: verdicts.get(form) ?? null,
  }))
}

/** The key of the item that someone means by typing a form or a whole phrase. */
export const typedItemKey = (project: Project, candidate: Candidate, typed: string) =>
  itemKey({
    ...candidate,
    form: readTypedForm(
      typed,
      verbOrGuess(project, candidate.n),
      projectForms(project).map(({ form }) => form),
    ),
  })
