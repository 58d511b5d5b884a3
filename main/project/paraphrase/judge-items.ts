import type { Baseline } from '../../engine/paraphrase/baselines'
import { candidateKey, type ParaphraseItem } from '../../engine/paraphrase/items'
import { judgeByDefault, judgeByRules, type Outcome } from '../../engine/paraphrase/judge/outcome'
import { goldOf } from '../../engine/paraphrase/study/gold'
import { UserError } from '../../engine/user-error'
import { corpusVersion } from '../corpus/stored'
import type { Project } from '../project'
import { baselineCutoffs } from './baseline-cutoff'
import { baselineScores } from './baselines'
import { allLabels } from './labels'
import { projectJudge } from './model'
import { projectRules } from './rules'

function judgeByBaseline(project: Project, model: Baseline, items: readonly ParaphraseItem[]): Outcome[] {
  if (corpusVersion(project) === 0) {
    throw new UserError(
      `${model} compares contexts in the project's corpus, which is empty; add text with "corpus add"`,
      `${model} はコーパスの文脈を比べますが、コーパスが空です。先にテキストを追加してください`,
    ).at(project.path)
  }
  const asked = new Set(items.map(candidateKey))
  const others = allLabels(project).training.filter((label) => !asked.has(candidateKey(label)))
  const cutoff = baselineCutoffs(project, goldOf(others))(model)
  return baselineScores(project, model, items).map((score) => ({ synonymous: score >= cutoff, score }))
}

/** An outcome for each normalised item, from the default judge unless another model is named. */
export function judgeItems(
  project: Project,
  items: readonly ParaphraseItem[],
  model?: 'rules' | Baseline,
): Outcome[] {
  if (model === undefined) return judgeByDefault(projectJudge(project), items)
  return model === 'rules'
    ? judgeByRules(projectRules(project), items)
    : judgeByBaseline(project, model, items)
}
