import { logVersion } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import { isHurried, lagging } from '../../core/review/haste'
import { candidateKey, patternKey } from '../../engine/paraphrase/items'
import { DefaultJudge } from '../../engine/paraphrase/judge/default-judge'
import { ANY_FORM } from '../../engine/paraphrase/judge/labels'
import { Paraphraser } from '../../engine/paraphrase/rewriting/paraphraser'
import { rewritingResources } from '../../formats/paraphraser'
import { labelsChangedSince, nounsWithNoVerb, testCandidates, trainingAnswers } from './labels'
import { projectLexicon } from './lexicon/lexicon'
import { latestFit, projectVerbDivergence } from './similarity/model'

/** After more changes than this, such as an import or a merge, starting afresh is quicker than following. */
const CHANGES_FOLLOWED = 200

/** The default judge of one project, kept in step with its judgment log. */
export class ProjectModel {
  readonly judge: DefaultJudge
  /** By pattern: grows whenever its labels change, so that what is derived from them can be kept till then. */
  readonly revisions = new Map<string, number>()
  private version: number
  private nounsWithNoVerb: Set<string>

  constructor(
    private readonly project: Project,
    private readonly grounds: ReturnType<typeof groundsOf>,
  ) {
    this.version = logVersion(project)
    this.nounsWithNoVerb = nounsWithNoVerb(project)
    this.judge = new DefaultJudge(grounds.lexicon, {
      answersOf: (pattern) => trainingAnswers(project, pattern),
      hasNoVerb: (noun) => this.nounsWithNoVerb.has(noun),
      divergence: grounds.divergence,
    })
  }

  /** Learns what was judged since the last call. False if the model has to be made again. */
  catchUp(): boolean {
    const { lexicon, locked, divergence } = groundsOf(this.project)
    const { grounds } = this
    if (lexicon !== grounds.lexicon || locked !== grounds.locked || divergence !== grounds.divergence)
      return false
    const version = logVersion(this.project)
    if (version === this.version) return true
    const changes = labelsChangedSince(this.project, this.version, CHANGES_FOLLOWED)
    if (version < this.version) return false
    if (changes.length === CHANGES_FOLLOWED) return isHurried(this.project)
    for (const label of changes) {
      if (locked.has(candidateKey(label))) continue
      this.judge.learn(label)
      this.revisions.set(patternKey(label), version)
    }
    if (changes.some(({ form }) => form === ANY_FORM)) this.nounsWithNoVerb = nounsWithNoVerb(this.project)
    this.version = version
    return true
  }
}

const divergenceOf = cached(
  projectVerbDivergence,
  lagging((project) => latestFit(project)?.id),
)

/** Each of these is the same object until what it stands for changes. */
const groundsOf = (project: Project) => ({
  lexicon: projectLexicon(project),
  locked: testCandidates(project),
  divergence: divergenceOf(project),
})

const models = new WeakMap<Project, ProjectModel>()

export function projectModel(project: Project): ProjectModel {
  const kept = models.get(project)
  if (kept?.catchUp()) return kept
  const model = new ProjectModel(project, groundsOf(project))
  models.set(project, model)
  return model
}

/** The shipped lexicon, the project's edits and every judgment so far outside the test samples. */
export const projectJudge = (project: Project) => projectModel(project).judge

/** Uses the project's lexicon edits and its judgments as they stand now. */
export const projectParaphraser = (project: Project) =>
  new Paraphraser(rewritingResources(projectLexicon(project)), projectJudge(project))
