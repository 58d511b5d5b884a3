// Which paraphrases are asked on one card: a candidate's forms, or several that only drop a particle.
import type { Author } from '../../core/log/record'
import { cached, type Project } from '../../core/project'
import { groupBy } from '../../engine/collections'
import { phraseOf } from '../../engine/paraphrase/forms'
import {
  type Candidate,
  candidateKey,
  itemKey,
  type ParaphraseItem,
  parseItemKey,
} from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import { cardWith, commonestFirst, onlyDropsParticle } from '../../engine/paraphrase/study/card-order'
import { listCandidates } from '../corpus/candidates'
import { verbOrGuess } from './illustration'
import { keysUnder, PARAPHRASE, testCandidates } from './labels'
import { projectForms, projectLexicon } from './lexicon/lexicon'

const isObvious = (project: Project, item: ParaphraseItem) =>
  onlyDropsParticle(item, verbOf(projectLexicon(project), item.n))

/** The most frequent first. */
const obviousInCorpus = cached(
  (project) =>
    listCandidates(project)
      .filter((each) => each.v === 'する' && !testCandidates(project).has(candidateKey(each)))
      .map((candidate) => ({ ...candidate, form: 'する' }))
      .filter((item) => isObvious(project, item))
      .map(itemKey),
  listCandidates,
  testCandidates,
  projectLexicon,
)

/** The keys that start with `prefix` and a tab, in the list's order. */
const listedUnder = (project: Project, list: string, prefix: string) =>
  project
    .all<{ key: string }>(
      `SELECT i.key FROM items i CROSS JOIN list_items l ON l.item = i.id
       WHERE i.kind = ? AND i.key > ? AND i.key < ? AND +l.list = ? ORDER BY l.position`,
      [PARAPHRASE, ...keysUnder(prefix), list],
    )
    .map(({ key }) => parseItemKey(key))

/** Of those whose candidate the list asks nothing else about. A test item in a file with hints is not among them. */
const obviousInList = (project: Project, list: string) =>
  [...groupBy(listedUnder(project, list, 'を\tする'), candidateKey)]
    .filter(
      ([key, [item, other]]) => !other && isObvious(project, item!) && !testCandidates(project).has(key),
    )
    .map(([, [item]]) => itemKey(item!))

/** The author's answer on each form of the candidate. */
export function ownVerdicts(project: Project, { annotator, adjudicates }: Author, candidate: Candidate) {
  const answers = project.all<{ key: string; verdict: string }>(
    `SELECT i.key, a.verdict FROM items i CROSS JOIN answers a ON a.item = i.id
     WHERE i.kind = ? AND i.key > ? AND i.key < ? AND a.annotator = ? AND a.adjudicates = ? AND NOT a.conflict`,
    [PARAPHRASE, ...keysUnder(candidateKey(candidate)), annotator, Number(adjudicates ?? false)],
  )
  return new Map(answers.map(({ key, verdict }) => [parseItemKey(key).form, verdict]))
}

/**
 * A list shows a candidate's listed forms together, and an item opened from a table comes with the forms that its
 * author has answered. A card has the same items before and after its answer, so Back and Undo return to it.
 */
export function askedTogether(project: Project, author: Required<Author>, key: string, isBlind: boolean) {
  if (author.adjudicates) return [key]
  const item = parseItemKey(key)
  const withForms = (forms: Iterable<string>) =>
    cardWith([...forms].sort(commonestFirst), item.form).map((form) => itemKey({ ...item, form }))
  if (author.queue === 'item') return withForms(ownVerdicts(project, author, item).keys())

  // These come ticked, which is a hint.
  const isInBulk = !isBlind && isObvious(project, item)
  const [, list] = /^list:(.+)/.exec(author.queue) ?? []
  if (list === undefined) return isInBulk ? cardWith(obviousInCorpus(project), key) : [key]
  const forms = listedUnder(project, list, candidateKey(item)).map(({ form }) => form)
  return isInBulk && forms.length === 1 ? cardWith(obviousInList(project, list), key) : withForms(forms)
}

/** Every listed form of a candidate and any that the annotator typed, the commonest first, each with their answer. */
export function formsOfCandidate(project: Project, author: Author, candidate: Candidate) {
  const verdicts = ownVerdicts(project, author, candidate)
  const glosses = new Map(projectForms(project).map(({ form, gloss }) => [form, gloss]))
  const verb = verbOrGuess(project, candidate.n)
  return [...new Set([...glosses.keys(), ...verdicts.keys()])].sort(commonestFirst).map((form) => ({
    key: itemKey({ ...candidate, form }),
    form,
    phrase: phraseOf(verb, form),
    gloss: glosses.get(form) ?? null,
    verdict: verdicts.get(form) ?? null,
  }))
}
