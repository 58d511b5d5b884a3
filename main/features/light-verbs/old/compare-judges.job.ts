import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { BASELINES } from '../../../engine/paraphrase/baselines'
import { DefaultJudge } from '../../../engine/paraphrase/judge/default-judge'
import { RuleJudge } from '../../../engine/paraphrase/judge/paper-rules'
import { type ComparedItem, comparisonTable } from '../../../engine/paraphrase/study/comparison'
import { cutoffFor, type Fold, goldOf, learningFrom } from '../../../engine/paraphrase/study/gold'
import { shippedLexicon } from '../../../formats/shipped-lexicon'
import { projectLexicon } from '../lexicon/lexicon'
import { learnerOptions } from '../rules'
import { baselineCutoffs, baselineScores } from '../studies/baselines'
import { goldFolds, saveStudy, studyDataVersion, type StudyInput } from '../studies/studies'

const STAGE = { en: 'Judging the gold with each model', ja: '各モデルで正解データを判定しています' }

/** The verdicts of every model that is no oracle, each fitted to the fold's training labels alone. */
function judgeFold(project: Project, { gold, training }: Fold, onItem: () => void): ComparedItem[] {
  const learned = { ...learnerOptions(project), ...learningFrom(training) }
  const rules = new RuleJudge(projectLexicon(project), learned)
  const judges = {
    lexicon: new DefaultJudge(shippedLexicon()),
    default: new DefaultJudge(projectLexicon(project), learned),
  }
  const cutoffs = BASELINES.map(baselineCutoffs(project, goldOf(training)))
  return gold.map((item) => {
    onItem()
    const acceptedBy = [
      ...BASELINES.filter((model, index) => baselineScores(project, model, [item])[0]! >= cutoffs[index]!),
      ...(rules.isSynonymous(item) ? (['rules'] as const) : []),
      ...(['lexicon', 'default'] as const).filter((model) => judges[model].verdict(item).synonymous),
    ]
    return { ...item, ruleType: rules.rulesOf(item)?.type ?? 'no-rule', acceptedBy }
  })
}

/** As in the paper, a baseline accepts as many of its best-scored items as the gold has positives. */
function addOracles(project: Project, items: ComparedItem[], positives: number): void {
  for (const model of BASELINES) {
    const scores = baselineScores(project, model, items)
    const cutoff = cutoffFor(scores, positives)
    for (const [index, item] of items.entries())
      if (scores[index]! >= cutoff) item.acceptedBy.push(`${model} (oracle)`)
  }
}

export default defineJob({
  name: 'compare-judges',
  title: { en: 'Model comparison', ja: 'モデルの比較' },
  run: ({ project: path, seed = 0, ...wanted }: StudyInput, report) =>
    withProject(path, async (project) => {
      report({ stage: STAGE })
      const dataVersion = studyDataVersion(project)
      const { gold, folds } = goldFolds(project, { ...wanted, seed })
      let done = 0
      const onItem = () => report({ stage: STAGE, fraction: done++ / gold.items })
      const items = folds.flatMap((fold) => judgeFold(project, fold, onItem))
      addOracles(project, items, gold.positives)
      const hasSimilarity = learnerOptions(project).divergence !== undefined
      const summary = { gold, hasSimilarity, rows: comparisonTable(items, seed) }
      await saveStudy(project, { kind: 'paraphrase-comparison', seed, dataVersion }, { ...summary, items })
      return summary
    }),
})
