import { getOrCreate } from '../../collections'
import type { Parser, Span } from '../../text/parser'
import { splitSentences } from '../../text/sentences'
import { type Candidate, candidateKey } from '../items'
import type { Judge, Reason, Verdict } from '../judge/verdict'
import { isCandidate, type Lexicon, verbOf } from '../lexicon/lexicon'
import { type Construction, findConstructions } from './constructions'
import { applyEdits, type EditedText } from './edits'
import type { Grammar } from './grammar'
import { isObstacle, type Obstacle } from './obstacles'
import { Prefilter } from './prefilter'
import { rewriteConstruction } from './rewrite'
import { canReachVerb } from './shape'

/** The whole text with one construction rewritten. */
export interface Rewrite extends Candidate, EditedText {
  form: string
  /** The judge's score for the form, lowered where the form reads awkwardly in this sentence. */
  score: number
}

/** A candidate in a text, and what became of it. */
export interface Finding extends Candidate {
  /** v(n). */
  verb: string
  span: Span
  /** Why the judge scored its best form as it did. */
  reason: Reason
  /** The synonymous forms, best first. */
  forms: string[]
  /** Best first. */
  rewrites: Rewrite[]
  /** Why the sentence cannot take the best form, if it cannot. */
  obstacle?: Obstacle
}

export interface Resources {
  parser: Parser
  grammar: Grammar
  lexicon: Lexicon
}

const AWKWARD = 0.7

const byScore = (a: Rewrite, b: Rewrite) => b.score - a.score

/** Finds light-verb constructions and rewrites them with the forms that a judge finds synonymous. */
export class Paraphraser {
  private readonly verdicts = new Map<string, Verdict[]>()
  private readonly prefilter: Prefilter

  /** It remembers the judge's verdicts: make a new one after the judge has learnt more. */
  constructor(
    private readonly resources: Resources,
    private readonly judge: Judge,
  ) {
    const { lexicon } = resources
    this.prefilter = new Prefilter(
      (noun) => verbOf(lexicon, noun) !== undefined,
      (candidate) => isCandidate(lexicon, candidate) && this.verdictsOn(candidate)[0]!.synonymous,
    )
  }

  /** Every rewrite of one construction at a time, best first. */
  paraphrase(text: string): Rewrite[] {
    if (!this.prefilter.passes(this.resources.parser.scan(text))) return []
    return this.analyze(text)
      .flatMap(({ rewrites }) => rewrites)
      .sort(byScore)
  }

  /** Every candidate, in the order of the text, also those that have no rewrite. */
  analyze(text: string): Finding[] {
    const { parser, lexicon, grammar } = this.resources
    const verbOfCandidate = (candidate: Candidate) =>
      isCandidate(lexicon, candidate) ? verbOf(lexicon, candidate.n) : undefined
    // In 調査を議題とする the noun and the verb are no construction at all.
    return findConstructions(parser.parse(text), verbOfCandidate)
      .filter((construction) => canReachVerb(construction, grammar))
      .map((construction) => this.examine(text, construction))
  }

  private verdictsOn(candidate: Candidate): Verdict[] {
    return getOrCreate(this.verdicts, candidateKey(candidate), () => this.judge.verdicts(candidate))
  }

  private examine(text: string, construction: Construction): Finding {
    const { candidate, verb, span } = construction

    const verdicts = this.verdictsOn(candidate)
    const finding: Finding = {
      ...candidate,
      verb,
      span,
      reason: verdicts[0]!.reason,
      forms: [],
      rewrites: [],
    }
    for (const { form, score } of verdicts.filter(({ synonymous }) => synonymous)) {
      finding.forms.push(form)
      const result = rewriteConstruction(construction, form, this.resources.grammar)
      if (isObstacle(result)) {
        finding.obstacle ??= result
        continue
      }
      const edited = applyEdits(text, result.edits)
      if (edited.text === text || finding.rewrites.some((rewrite) => rewrite.text === edited.text)) continue
      finding.rewrites.push({
        ...candidate,
        form,
        score: result.isAwkward ? score * AWKWARD : score,
        ...edited,
      })
    }
    finding.rewrites.sort(byScore)
    return finding
  }
}

/**
 * A sentence with one candidate rewritten in any form, right or wrong. Undefined where the sentence cannot take
 * it, or the noun has no verb. `near` picks among several occurrences: a code-point offset in or by the noun.
 */
export function rewriteExample(
  { parser, grammar, lexicon }: Resources,
  sentence: string,
  { form, ...candidate }: Candidate & { form: string },
  near = 0,
): EditedText | undefined {
  const verb = verbOf(lexicon, candidate.n)
  const key = candidateKey(candidate)
  const [construction] = findConstructions(parser.parse(sentence), (found) =>
    candidateKey(found) === key ? verb : undefined,
  ).sort((a, b) => Math.abs(a.span[0] - near) - Math.abs(b.span[0] - near))
  if (!construction) return undefined
  const result = rewriteConstruction(construction, form, grammar)
  return isObstacle(result) ? undefined : applyEdits(sentence, result.edits)
}

/** Its span and edits count from the start of its sentence. */
export interface PlacedFinding extends Finding {
  sentence: string
  /** Where the sentence starts in the passage, in code points. */
  offset: number
}

/** Analyses running text a sentence at a time, so that each rewrite holds only its own sentence. */
export function findInPassage(paraphraser: Paraphraser, passage: string): PlacedFinding[] {
  const findings: PlacedFinding[] = []
  let unitsCounted = 0
  let offset = 0
  for (const { 0: line, index: lineStart } of passage.matchAll(/.+/g)) {
    splitSentences(line, (sentence, start) => {
      offset += Array.from(passage.slice(unitsCounted, lineStart + start)).length
      unitsCounted = lineStart + start
      findings.push(...paraphraser.analyze(sentence).map((finding) => ({ ...finding, sentence, offset })))
    })
  }
  return findings
}
