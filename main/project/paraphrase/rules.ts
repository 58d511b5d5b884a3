import { RuleJudge } from '../../engine/paraphrase/judge/paper-rules'
import { logVersion } from '../log/items'
import { cached, type Project } from '../project'
import { listsVersion } from '../review/lists'
import { projectVerbDivergence } from '../similarity/model'
import { judgedPatterns, nounsWithNoVerb, trainingAnswers } from './labels'
import { lexiconEdits, lexiconVersion, projectLexicon } from './lexicon'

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

/** Each pattern that has rules, with them. */
export const inducedRules = cached(
  (project) => {
    const judge = projectRules(project)
    return judgedPatterns(project).flatMap((pattern) => {
      const ruleSet = judge.rulesOf(pattern)
      return ruleSet ? [{ ...pattern, ...ruleSet }] : []
    })
  },
  (project) => `${logVersion(project)} ${listsVersion(project)} ${lexiconVersion(project)}`,
)
