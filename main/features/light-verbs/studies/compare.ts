// Every model's verdict on each item of the gold.
import { setImmediate } from 'node:timers/promises'
import type { Project } from '../../../core/project'
import { BASELINES } from '../../../engine/paraphrase/baselines'
import { DefaultJudge } from '../../../engine/paraphrase/judge/default-judge'
import { RuleJudge } from '../../../engine/paraphrase/judge/paper-rules'
import type { ComparedItem } from '../../../engine/paraphrase/study/comparison'
import { learningApartFrom } from '../../../engine/paraphrase/study/gold'
import { shippedLexicon } from '../../../formats/shipped-lexicon'
import { projectLexicon } from '../lexicon/lexicon'
import { learnerOptions } from '../model'
import { baselineScores, cutoffOn, referenceFor } from './baselines'
import type { goldFolds } from './studies'

type Folds = ReturnType<typeof goldFolds>

/** Between this many items, the threads that score the baselines are attended to. */
const ITEMS_AT_A_TIME = 200

/** By fold. The learners are fitted without the candidates that they judge. */
async function judgeByLearners(project: Project, { folds, training }: Folds): Promise<ComparedItem[][]> {
  await setImmediate()
  const learningWithout = learningApartFrom(training)
  const lexicon = new DefaultJudge(shippedLexicon())
  const judged: ComparedItem[][] = []
  for (const { gold, heldOut } of folds) {
    const learned = { ...learnerOptions(project), ...learningWithout(heldOut) }
    const rules = new RuleJudge(projectLexicon(project), learned)
    const judges = { lexicon, default: new DefaultJudge(projectLexicon(project), learned) }
    const items: ComparedItem[] = []
    for (const item of gold) {
      if (items.length % ITEMS_AT_A_TIME === 0) await setImmediate()
      const acceptedBy = [
        ...(rules.isSynonymous(item) ? (['rules'] as const) : []),
        ...(['lexicon', 'default'] as const).filter((model) => judges[model].verdict(item).synonymous),
      ]
      items.push({ ...item, ruleType: rules.rulesOf(item)?.type ?? 'no-rule', acceptedBy })
    }
    judged.push(items)
  }
  return judged
}

export async function compareModels(
  project: Project,
  split: Folds,
  onProgress: (fraction: number) => void,
): Promise<ComparedItem[]> {
  const { folds, trainingGold } = split
  const references = folds.map(({ heldOut }) => referenceFor(project, trainingGold, heldOut))
  // An oracle accepts as many of its best-scored items as the gold has positives.
  const oracle = { items: folds.flatMap(({ gold }) => gold), accepted: split.gold.positives }
  const [scores, judged] = await Promise.all([
    baselineScores(project, [...new Set([oracle, ...references].flatMap(({ items }) => items))], onProgress),
    judgeByLearners(project, split),
  ])
  for (const model of BASELINES) {
    const oracleCutoff = cutoffOn(oracle, model, scores)
    for (const [fold, { gold }] of folds.entries()) {
      const cutoff = cutoffOn(references[fold]!, model, scores)
      for (const [at, item] of gold.entries()) {
        const [score, { acceptedBy }] = [scores.get(item)![model], judged[fold]![at]!]
        if (score >= cutoff) acceptedBy.push(model)
        if (score >= oracleCutoff) acceptedBy.push(`${model} (oracle)`)
      }
    }
  }
  return judged.flat()
}
