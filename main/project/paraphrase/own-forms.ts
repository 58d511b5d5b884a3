import { phraseOf, readTypedForm } from '../../engine/paraphrase/forms'
import { type Candidate, candidateKey, itemKey, parseItemKey } from '../../engine/paraphrase/items'
import type { Project } from '../project'
import { verbOrGuess } from './illustration'
import { PARAPHRASE } from './labels'
import { projectForms } from './lexicon'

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
  itemKey({ ...candidate, form: readTypedForm(typed, verbOrGuess(project, candidate.n)) })
