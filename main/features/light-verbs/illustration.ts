import { cached, type Project } from '../../core/project'
import type { Card } from '../../core/review/kinds'
import { CARRIED_CARD } from '../../core/review/lists'
import { getOrCreate } from '../../engine/collections'
import { phraseOf, readTypedForm } from '../../engine/paraphrase/forms'
import { type Candidate, candidateKey, itemKey, type ParaphraseItem } from '../../engine/paraphrase/items'
import { VOICES } from '../../engine/paraphrase/judge/prior'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import type { EditedText } from '../../engine/paraphrase/rewriting/edits'
import { exampleRewriter } from '../../engine/paraphrase/rewriting/paraphraser'
import { rewritingResources } from '../../formats/paraphraser'
import { candidateCount, candidateExamples, type Example } from '../corpus/candidates'
import { candidateTally } from '../corpus/counts'
import { keysUnder, PARAPHRASE } from './labels'
import { projectForms, projectLexicon } from './lexicon/lexicon'

const EXAMPLES_TRIED = 12
const EXCERPTS_TRIED = 3
const EXAMPLES_SHOWN = 6
/** Enough for the cards that the review screen prepares before it shows them. */
const CANDIDATES_KEPT = 40
/** Longer sentences slow the reader down, so they come last. */
const EASY_LENGTH = 70

export interface Illustration extends ParaphraseItem {
  /** The plain phrase, such as 感動させる. */
  phrase: string
  count: number
  /** `rewritten` is null where the sentence cannot take the form. That of an excerpt starts at the noun. */
  examples: (Example & { rewritten: EditedText | null; isExcerpt?: boolean })[]
}

/** A noun with no known verb is still asked about, as if it took する. */
export const verbOrGuess = (project: Project, noun: string) =>
  verbOf(projectLexicon(project), noun) ?? `${noun}する`

type Rewriter = ReturnType<typeof exampleRewriter>

type Parse = (text: string, options: Parameters<typeof exampleRewriter>[3]) => Rewriter

/** Rewrites from the noun on. What keeps a sentence from being rewritten is mostly what comes before the noun. */
function excerptRewriter(parse: Parse, { text, start }: Example): Rewriter {
  let rewrite: Rewriter | undefined
  const gap = start > 0 ? '…' : ''
  const inSentence = (offset: number) => offset + start - gap.length
  return (form) => {
    const excerpt = (rewrite ??= parse(gap + Array.from(text).slice(start).join(''), { forcesVoice: true }))(
      form,
    )
    const edits = excerpt?.edits.map((edit) => ({
      ...edit,
      start: inSentence(edit.start),
      end: inSentence(edit.end),
    }))
    return excerpt && { text: excerpt.text, edits: edits! }
  }
}

function inEachForm(example: Example, rewrite: Rewriter, isExcerpt?: true) {
  const inForm = new Map<string, Illustration['examples'][number]>()
  return (form: string) =>
    getOrCreate(inForm, form, () => ({ ...example, isExcerpt, rewritten: rewrite(form) ?? null }))
}

/** Short ones that take the most voices come first, so that a card's forms can share one sentence. */
function sentencesFor(project: Project, candidate: Candidate, examples: readonly Example[]) {
  const lengthOf = ({ text }: Example) => Math.max(EASY_LENGTH, text.length)
  const resources = rewritingResources(projectLexicon(project))
  const parse: Parse = (text, options) => exampleRewriter(resources, text, candidate, options)
  const tried = []
  let [usable, takingAll] = [0, 0]
  for (const example of examples.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const inForm = inEachForm(example, parse(example.text, { near: example.start }))
    const voices = VOICES.filter((form) => inForm(form).rewritten).length
    tried.push({ example, inForm, voices })
    if (voices > 0 && ++usable === EXAMPLES_TRIED) break
    // No later one could come before these.
    if (voices === VOICES.length && ++takingAll === EXAMPLES_SHOWN) break
  }
  const best = tried.sort((a, b) => b.voices - a.voices).slice(0, EXAMPLES_TRIED)
  const excerpts = best.slice(0, EXCERPTS_TRIED)
  return {
    whole: best.map(({ inForm }) => inForm),
    excerpts: excerpts.map(({ example }) => inEachForm(example, excerptRewriter(parse, example), true)),
  }
}

const recent = cached(
  () => new Map<string, ReturnType<typeof sentencesFor>>(),
  candidateTally,
  projectLexicon,
)

/** An assignment's file has no corpus, but its cards on a candidate's other forms hold sentences. */
function carriedExamples(project: Project, candidate: Candidate): Example[] {
  const card = project.value<string>(
    `SELECT ${CARRIED_CARD} FROM items i CROSS JOIN list_items l ON l.item = i.id
     WHERE i.kind = ? AND i.key > ? AND i.key < ? AND l.card NOTNULL`,
    [PARAPHRASE, ...keysUnder(candidateKey(candidate))],
  )
  return card === undefined ? [] : (JSON.parse(card) as Card<Illustration>).content.examples
}

/** An item with sentences of the corpus, the easiest to judge first. */
export function illustrate(project: Project, item: ParaphraseItem): Illustration {
  const kept = recent(project)
  if (kept.size > CANDIDATES_KEPT) kept.delete(kept.keys().next().value!)
  const count = candidateCount(project, item)
  const { whole, excerpts } = getOrCreate(kept, candidateKey(item), () =>
    sentencesFor(project, item, (count > 0 ? candidateExamples : carriedExamples)(project, item)),
  )
  const examples = []
  for (const inForm of whole) {
    examples.push(inForm(item.form))
    if (examples.filter(({ rewritten }) => rewritten).length === EXAMPLES_SHOWN) break
  }
  examples.sort((a, b) => Number(a.rewritten === null) - Number(b.rewritten === null))
  const excerpt = examples[0]?.rewritten
    ? undefined
    : excerpts.map((inForm) => inForm(item.form)).find(({ rewritten }) => rewritten)
  const others = examples.filter(({ text }) => text !== excerpt?.text)
  return {
    ...item,
    phrase: phraseOf(verbOrGuess(project, item.n), item.form),
    count,
    examples: (excerpt ? [excerpt, ...others] : others).slice(0, EXAMPLES_SHOWN),
  }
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
