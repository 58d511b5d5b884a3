// What a project adds to the shipped paraphraser: its lexicon and judgments, its corpus, and its answers on rewrites.

import { kindRevision } from '../../../core/log/items'
import { cached, type Project } from '../../../core/project'
import { parseItemKey } from '../../../engine/paraphrase/items'
import type { UsesOf } from '../../../engine/paraphrase/lexicon/usage'
import { countUses } from '../../../engine/paraphrase/rewriting/mining'
import { Paraphraser } from '../../../engine/paraphrase/rewriting/paraphraser'
import { taughtBy } from '../../../engine/paraphrase/rewriting/teaching'
import { grammarWith, rewritingResources } from '../../../formats/paraphraser'
import { phraseExamples } from '../../corpus/candidates'
import { corpusRevision } from '../../corpus/counts'
import { REWRITE, sentencesOf } from '../kinds'
import { projectLexicon } from '../lexicon/lexicon'
import { projectJudge } from '../model'

/** The forms whose sampled sentences are read. They are most of a verb's uses. */
const FORMS_READ = ['する', 'される']

/** Counts a verb's uses in the sentences that the corpus keeps of it, when a text first needs that verb. */
function usesInCorpus(project: Project): UsesOf {
  const { parser, grammar } = rewritingResources()
  return (verb) => {
    const uses = new Map<string, number>()
    const examples = FORMS_READ.flatMap((form) => phraseExamples(project, { verb, form }))
    for (const text of new Set(examples.map((example) => example.text))) {
      countUses(parser.parse(text), grammar, (word, way) => {
        if (word === verb) uses.set(way, (uses.get(way) ?? 0) + 1)
      })
    }
    return uses
  }
}

const projectGrammar = cached(
  (project) =>
    corpusRevision(project) > 0 ? grammarWith(usesInCorpus(project)) : rewritingResources().grammar,
  corpusRevision,
)

const answeredRewrites = cached(
  (project) =>
    project
      .all<{ key: string; verdict: string }>(
        "SELECT key, verdict FROM items WHERE kind = ? AND verdict IN ('good', 'bad')",
        REWRITE,
      )
      .map(({ key, verdict }) => ({
        ...parseItemKey(key),
        ...sentencesOf(key),
        isRight: verdict === 'good',
      })),
  (project) => kindRevision(project, REWRITE),
)

/** With the shipped counts alone. */
export const taughtResources = cached(
  (project) => taughtBy(answeredRewrites(project), rewritingResources(projectLexicon(project))),
  answeredRewrites,
  projectLexicon,
)

/** Uses the project as it stands now. */
export const projectParaphraser = (project: Project) =>
  new Paraphraser({ ...taughtResources(project), grammar: projectGrammar(project) }, projectJudge(project))
