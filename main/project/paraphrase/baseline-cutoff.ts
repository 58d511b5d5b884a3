import type { Baseline } from '../../engine/paraphrase/baselines'
import type { ParaphraseItem } from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import { cutoffFor, type GoldItem, sampleByCandidate } from '../../engine/paraphrase/study/gold'
import { attestedForms, listCandidates } from '../corpus/candidates'
import type { Project } from '../project'
import { baselineScores } from './baselines'
import { projectLexicon } from './lexicon'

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
