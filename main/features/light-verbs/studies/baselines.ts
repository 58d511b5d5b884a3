import { cached, type Project } from '../../../core/project'
import { getOrCreate } from '../../../engine/collections'
import { type Baseline, baselineScore, type Contexts, contextsOf } from '../../../engine/paraphrase/baselines'
import { phraseKey } from '../../../engine/paraphrase/candidates'
import { candidateKey, type ParaphraseItem } from '../../../engine/paraphrase/items'
import { judgeByDefault, judgeByRules, type Outcome } from '../../../engine/paraphrase/judge/outcome'
import { verbOf } from '../../../engine/paraphrase/lexicon/lexicon'
import { cutoffFor, type GoldItem, goldOf, sampleByCandidate } from '../../../engine/paraphrase/study/gold'
import { UserError } from '../../../engine/user-error'
import { loadParser } from '../../../formats/dictionary'
import {
  attestedForms,
  candidateExamples,
  type Example,
  listCandidates,
  phraseExamples,
} from '../../corpus/candidates'
import { corpusRevision } from '../../corpus/counts'
import { allLabels } from '../labels'
import { projectLexicon } from '../lexicon/lexicon'
import { projectJudge, projectRules } from '../model'

/** By candidate key or phrase key. The four baselines share them, so each sentence is parsed once. */
const knownContexts = cached(() => new Map<string, Contexts>(), corpusRevision)

const contextsIn = (examples: Example[]) =>
  contextsOf(
    examples.map(({ text, start, end }) => ({ parse: loadParser().parse(text), span: [start, end] })),
  )

/**
 * How alike the contexts of each normalised item's two phrases are in the project's corpus, from 0 to 1. It is
 * 0 where the corpus lacks either phrase.
 */
export function baselineScores(
  project: Project,
  model: Baseline,
  items: readonly ParaphraseItem[],
): number[] {
  const lexicon = projectLexicon(project)
  const known = knownContexts(project)
  return items.map((item) => {
    const verb = verbOf(lexicon, item.n)
    if (!verb) return 0
    const phrase = { verb, form: item.form }
    return baselineScore(
      model,
      getOrCreate(known, candidateKey(item), () => contextsIn(candidateExamples(project, item))),
      getOrCreate(known, phraseKey(phrase), () => contextsIn(phraseExamples(project, phrase))),
    )
  })
}

/** 197 of the paper's 1,397 attested pairs were synonymous. */
const PAPER_SHARE = 197 / 1397
const ENOUGH_OF_EACH_VERDICT = 5
const REFERENCE_ITEMS = 1000
const REFERENCE_CANDIDATES = 100

function attestedPairs(project: Project): ParaphraseItem[] {
  const lexicon = projectLexicon(project)
  return listCandidates(project)
    .slice(0, REFERENCE_CANDIDATES)
    .flatMap(({ n, c, v }) =>
      [...attestedForms(project, verbOf(lexicon, n) ?? '').keys()].map((form) => ({ n, c, v, form })),
    )
}

/**
 * Gives the score from which a baseline says "synonymous": the one that accepts as many of `labelled` as are
 * synonymous. With too few labels, it accepts the paper's share of the corpus's most frequent pairs. `labelled`
 * must hold none of the candidates that are then judged.
 */
export function baselineCutoffs(
  project: Project,
  labelled: readonly GoldItem[],
): (model: Baseline) => number {
  const sample = sampleByCandidate(labelled, REFERENCE_ITEMS, 0).flat()
  const positives = sample.filter(({ actual }) => actual).length
  const hasEnough = Math.min(positives, sample.length - positives) >= ENOUGH_OF_EACH_VERDICT
  const reference = hasEnough ? sample : attestedPairs(project)
  const accepted = hasEnough ? positives : Math.ceil(reference.length * PAPER_SHARE)
  return (model) => cutoffFor(baselineScores(project, model, reference), accepted)
}

function judgeByBaseline(project: Project, model: Baseline, items: readonly ParaphraseItem[]): Outcome[] {
  if (corpusRevision(project) === 0) {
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
