import { Follower } from '../../core/log/follower'
import { logRevision } from '../../core/log/items'
import { cached, lagging, type Project } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { candidateKey, patternKey } from '../../engine/paraphrase/items'
import { DefaultJudge } from '../../engine/paraphrase/judge/default-judge'
import { RuleJudge, type RuleOptions, type RuleSet } from '../../engine/paraphrase/judge/paper-rules'
import {
  answersForRules,
  CANDIDATE,
  judgedPatterns,
  labelOfItem,
  nounsWithNoVerb,
  PARAPHRASE,
  testCandidates,
  trainingAnswers,
} from './labels'
import { lexiconEdits, lexiconRevision, projectLexicon } from './lexicon/lexicon'
import { latestFit, projectVerbDivergence } from './similarity/model'

/** After more changes than this, such as an import or a merge, starting afresh is quicker than following. */
const CHANGES_FOLLOWED = 200

const divergenceOf = cached(
  projectVerbDivergence,
  lagging((project) => latestFit(project)?.id),
)

/** The default judge of one project, kept in step with its log. */
export class ProjectModel {
  readonly judge: DefaultJudge
  /** By pattern: grows whenever its labels change, so that what is derived from them can be kept till then. */
  readonly revisions = new Map<string, number>()
  private readonly follower: Follower
  private nounsWithNoVerb: Set<string>

  constructor(project: Project) {
    this.follower = new Follower(project, [PARAPHRASE, CANDIDATE], logRevision(project))
    this.nounsWithNoVerb = nounsWithNoVerb(project)
    this.judge = new DefaultJudge(projectLexicon(project), {
      answersOf: (pattern) => trainingAnswers(project, pattern),
      hasNoVerb: (noun) => this.nounsWithNoVerb.has(noun),
      divergence: divergenceOf(project),
    })
  }

  /** Learns what was judged since the last call. False if the model has to be made again. */
  catchUp(project: Project): boolean {
    const changes = this.follower.changes(project, CHANGES_FOLLOWED)
    if (!changes) return project.isSnapshot
    for (const label of changes.map(labelOfItem)) {
      if (testCandidates(project).has(candidateKey(label))) continue
      this.judge.learn(label)
      this.revisions.set(patternKey(label), logRevision(project))
    }
    if (changes.some(({ kind }) => kind === CANDIDATE)) this.nounsWithNoVerb = nounsWithNoVerb(project)
    return true
  }
}

const kept = cached((): { model?: ProjectModel } => ({}), projectLexicon, testCandidates, divergenceOf)

export function projectModel(project: Project): ProjectModel {
  const latest = kept(project)
  if (!latest.model?.catchUp(project)) latest.model = new ProjectModel(project)
  return latest.model
}

/** The shipped lexicon, the project's edits and every label so far outside the test samples. */
export const projectJudge = (project: Project) => projectModel(project).judge

const chosenTypes = (project: Project) => new Map(lexiconEdits(project).ruleTypes)

/** What a learner takes from the project besides labels. */
export const learnerOptions = (project: Project) => ({
  divergence: projectVerbDivergence(project),
  types: chosenTypes(project),
})

function ruleJudge(project: Project, options: RuleOptions): RuleJudge {
  const withNoVerb = nounsWithNoVerb(project)
  return new RuleJudge(projectLexicon(project), {
    answersOf: (pattern) => answersForRules(project, pattern),
    hasNoVerb: (noun) => withNoVerb.has(noun),
    ...options,
  })
}

/** The rules induced from every label so far outside the test samples. */
export const projectRules = (project: Project) => ruleJudge(project, learnerOptions(project))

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
  // Verb similarity is slow to load, and is needed only to apply the rules.
  const judge = ruleJudge(project, { types: chosenTypes(project) })
  return judgedPatterns(project).flatMap((pattern) => {
    const ruleSet = getOrCreate(kept.byPattern, patternKey(pattern), () => judge.rulesOf(pattern))
    return ruleSet ? [{ ...pattern, ...ruleSet }] : []
  })
}
