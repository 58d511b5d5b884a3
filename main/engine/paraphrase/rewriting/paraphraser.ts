import { getOrCreate } from '../../collections'
import { closeGaps, hasGap } from '../../text/folding'
import type { Parser, Span } from '../../text/parser'
import { sentencesInPlace } from '../../text/running-text'
import { type Candidate, candidateKey, type ParaphraseItem } from '../items'
import type { Judge, Reason, Verdict } from '../judge/verdict'
import { isCandidate, type Lexicon, verbOf } from '../lexicon/lexicon'
import { placesIn, withoutEmphasisMarks } from './as-written'
import { type Construction, findConstructions } from './constructions'
import { applyEdits, type EditedText } from './edits'
import type { Grammar } from './grammar'
import { isObstacle, type Obstacle } from './obstacles'
import { rewritePredicate } from './predicate'
import { Prefilter } from './prefilter'
import { type Rewriting, waysToRewrite } from './rewrite'
import { scoreOf, type Weights } from './score'
import { canReachVerb } from './shape'
import { type Traits, traitsOf } from './traits'

/** The whole text with one construction rewritten. */
export interface Rewrite extends Candidate, EditedText {
  form: string
  /** The chance that the rewritten sentence is right. */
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
  weights: Weights
  /** Whether a rewrite is right, where someone has said, by `pairKey`. */
  answered?: ReadonlyMap<string, boolean>
}

export const pairKey = (sentence: string, rewritten: string) => `${sentence}\n${rewritten}`

/** A rewrite, however unlikely, with what its score was made from. */
export interface Draft {
  rewrite: Rewrite
  traits: Traits
  /** Of its construction. */
  span: Span
}

/** A rewrite that is less likely to be right is not offered. */
const OFFERED = 0.65
/** A rewrite that is at least this likely to be right may be accepted in bulk. */
export const SURE = 0.9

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
    if (!this.prefilter.passes(this.resources.parser.scan(withoutEmphasisMarks(text)))) return []
    return this.analyzeWritten(text)
      .flatMap(({ rewrites }) => rewrites)
      .sort(byScore)
  }

  /** `analyze` for a sentence that may be emphasised, spaced by OCR, or `joined` from several lines. */
  analyzeWritten(written: string, joined = written): Finding[] {
    const bare = withoutEmphasisMarks(joined)
    const isSpaced = hasGap(bare) && this.resources.parser.scan(bare).tokens.characters.isMended
    const clean = isSpaced ? closeGaps(bare) : bare
    if (clean === written) return this.analyze(written)
    const place = placesIn(written, clean)
    return this.analyze(clean).map((finding) => ({
      ...finding,
      span: place.span(finding.span),
      rewrites: finding.rewrites.map((rewrite) => ({ ...rewrite, ...place.edited(rewrite) })),
    }))
  }

  /** Every candidate, in the order of the text, also those that have no rewrite. */
  analyze(text: string): Finding[] {
    return this.constructionsIn(text).map((construction) => this.examine(text, construction))
  }

  /** Every rewrite in a synonymous form, also those too doubtful to offer. */
  drafts(text: string): Draft[] {
    return this.constructionsIn(text)
      .flatMap((construction) => this.attempts(text, construction))
      .filter((attempt) => typeof attempt !== 'string')
  }

  private constructionsIn(text: string): Construction[] {
    const { parser, lexicon, grammar } = this.resources
    const verbOfCandidate = (candidate: Candidate) =>
      isCandidate(lexicon, candidate) ? verbOf(lexicon, candidate.n) : undefined
    // In 調査を議題とする the noun and the verb are no construction at all.
    return findConstructions(parser.parse(text), verbOfCandidate).filter((construction) =>
      canReachVerb(construction, grammar),
    )
  }

  private verdictsOn(candidate: Candidate): Verdict[] {
    return getOrCreate(this.verdicts, candidateKey(candidate), () => this.judge.verdicts(candidate))
  }

  synonymous(candidate: Candidate): Verdict[] {
    return this.verdictsOn(candidate).filter(({ synonymous }) => synonymous)
  }

  private attempts(text: string, construction: Construction): (Draft | Obstacle)[] {
    const { grammar, weights, answered } = this.resources
    const { candidate, span } = construction
    const verdicts = this.synonymous(candidate)
    if (verdicts.length === 0) return []
    const waysIn = waysToRewrite(construction, grammar)
    return verdicts.flatMap((verdict, rank): (Draft | Obstacle)[] => {
      const { form } = verdict
      const ways = waysIn(form)
      if (isObstacle(ways)) return [ways]
      return ways.map((result) => {
        const traits = traitsOf(result, form).set(`phrase ground ${verdict.reason.kind}`, 1)
        if (rank > 0) traits.set('phrase later form', 1)
        const edited = applyEdits(text, result.edits)
        const answer = answered?.get(pairKey(text, edited.text))
        const score = answer === undefined ? scoreOf(traits, weights, verdict) : Number(answer)
        return { rewrite: { ...candidate, form, score, ...edited }, traits, span }
      })
    })
  }

  private examine(text: string, construction: Construction): Finding {
    const { candidate, verb, span } = construction
    const attempts = this.attempts(text, construction).map((attempt) =>
      isObstacle(attempt) ? attempt : attempt.rewrite.score < OFFERED ? 'doubt' : attempt.rewrite,
    )
    // A compound's second reading stands in only where its first is not offered.
    const rewrites = attempts
      .filter((attempt) => typeof attempt !== 'string')
      .filter(({ form }, at, offered) => offered[at - 1]?.form !== form)
      .sort(byScore)
    const [best] = attempts
    const forms = this.synonymous(candidate).map(({ form }) => form)
    return {
      ...candidate,
      verb,
      span,
      reason: this.verdictsOn(candidate)[0]!.reason,
      forms,
      rewrites: rewrites.filter(
        (rewrite, at) =>
          rewrite.text !== text && rewrites.findIndex((other) => other.text === rewrite.text) === at,
      ),
      ...(isObstacle(best) && rewrites[0]?.form !== forms[0] && { obstacle: best }),
    }
  }
}

/** The candidate's constructions in a sentence, in the order of the text. */
function occurrencesOf(
  { parser, lexicon }: Resources,
  sentence: string,
  candidate: Candidate,
): Construction[] {
  const verb = verbOf(lexicon, candidate.n)
  const key = candidateKey(candidate)
  return findConstructions(parser.parse(sentence), (found) =>
    candidateKey(found) === key ? verb : undefined,
  )
}

/** Each occurrence of a candidate that can take a form, right or wrong. */
export const rewritingsOf = (resources: Resources, sentence: string, item: ParaphraseItem): Rewriting[] =>
  occurrencesOf(resources, sentence, item)
    .map((construction) => waysToRewrite(construction, resources.grammar)(item.form))
    .filter((ways) => typeof ways !== 'string')
    .flat()

/**
 * Parses once, and rewrites one candidate in any form, right or wrong. Undefined where the sentence cannot take
 * it, or the noun has no verb. `near` picks among several occurrences: a code-point offset in or by the noun.
 * With `forcesVoice`, a voice that does not suit the sentence is put in all the same, for a person to judge.
 */
export function exampleRewriter(
  resources: Resources,
  sentence: string,
  candidate: Candidate,
  { near = 0, forcesVoice = false } = {},
): (form: string) => EditedText | undefined {
  const [construction] = occurrencesOf(resources, sentence, candidate).sort(
    (a, b) => Math.abs(a.span[0] - near) - Math.abs(b.span[0] - near),
  )
  if (!construction) return () => undefined
  const waysIn = waysToRewrite(construction, resources.grammar)
  return (form) => {
    const ways = waysIn(form)
    if (!isObstacle(ways)) return applyEdits(sentence, ways[0]!.edits)
    if (ways !== 'voice' || !forcesVoice) return undefined
    const forced = rewritePredicate(construction, [], form, resources.grammar.frameOf(construction.verb))
    return isObstacle(forced) ? undefined : applyEdits(sentence, forced.edits)
  }
}

/** Its span and edits count from the start of its sentence. */
export interface PlacedFinding extends Finding {
  sentence: string
  /** Where the sentence starts in the passage, in code points. */
  offset: number
}

/** Analyses running text a sentence at a time, so that each rewrite holds only its own sentence. */
export function findInPassage(paraphraser: Paraphraser, passage: string): PlacedFinding[] {
  return sentencesInPlace(passage).flatMap(({ text, written, offset }) =>
    paraphraser.analyzeWritten(written, text).map((finding) => ({ ...finding, sentence: written, offset })),
  )
}
