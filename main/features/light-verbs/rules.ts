import { Follower } from '../../core/log/follower'
import { logRevision } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { patternKey } from '../../engine/paraphrase/items'
import { RuleJudge, type RuleSet } from '../../engine/paraphrase/judge/paper-rules'
import {
  CANDIDATE,
  judgedPatterns,
  nounsWithNoVerb,
  PARAPHRASE,
  testCandidates,
  trainingAnswers,
} from './labels'
import { lexiconEdits, lexiconRevision, projectLexicon } from './lexicon/lexicon'
import { projectVerbDivergence } from './similarity/model'

/** What a learner takes from the project besides labels. */
export const learnerOptions = (project: Project) => ({
  divergence: projectVerbDivergence(project),
  types: new Map(lexiconEdits(project).ruleTypes),
})

/** The paper's rules, induced from every judgment so far outside the test samples. */
export function projectRules(project: Project): RuleJudge {
  const withNoVerb = nounsWithNoVerb(project)
  return new RuleJudge(projectLexicon(project), {
    answersOf: (pattern) => trainingAnswers(project, pattern),
    hasNoVerb: (noun) => withNoVerb.has(noun),
    ...learnerOptions(project),
  })
}

const induced = cached(
  (project) => ({
    follower: new Follower(project, [PARAPHRASE, CANDIDATE], logRevision(project)),
    byPattern: new Map<string, RuleSet | null>(),
  }),
  testCandidates,
  lexiconRevision,
)

/** Each pattern that has rules, with them. Only those judged since the last call are induced again. */
export function inducedRules(project: Project) {
  const kept = induced(project)
  for (const { group } of kept.follower.changes(project)) kept.byPattern.delete(group)
  const judge = projectRules(project)
  return judgedPatterns(project).flatMap((pattern) => {
    const ruleSet = getOrCreate(kept.byPattern, patternKey(pattern), () => judge.rulesOf(pattern))
    return ruleSet ? [{ ...pattern, ...ruleSet }] : []
  })
}
