import { compareText, getOrCreate } from '../../collections'
import { type Candidate, type ParaphraseItem, type PatternId, patternKey } from '../items'
import type { Lexicon } from '../lexicon/lexicon'
import { PatternEvidence, type Tally } from './evidence'
import { type Answers, fits, type Label, nearest, type VerbDivergence } from './labels'
import { type Entry, LexiconIndex } from './lexicon-index'
import { priorForms, priorOf, priorReason, priorWeightOf } from './prior'
import type { Judge, Reason, Verdict } from './verdict'

const THRESHOLD = 0.5
const NO_VERB_SCORE = 0.01
/** How many judgments of a noun's own class the wider estimate is worth, at least. */
const CLASS_SMOOTHING = 2
/** The share of the score that goes to the answer on the most similar judged verb. */
const NEIGHBOUR_SHARE = 0.25
/** On each side; comparing two verbs costs a pass over the latent classes. */
const NEIGHBOURS_COMPARED = 24
const EXAMPLES_SHOWN = 2
/** A score that judgments moved less than this is still explained by the lexicon. */
const NOTABLE_SHIFT = 0.15

export interface JudgeOptions {
  /** A pattern's answers by noun, asked for once, when the pattern is first needed. */
  answersOf?: (pattern: PatternId) => Iterable<[noun: string, answers: Answers]>
  /** Whether someone has said that the noun cannot be made a verb. */
  hasNoVerb?: (noun: string) => boolean
  divergence?: VerbDivergence
}

/** Where a candidate stands: what the lexicon says of it, and whose judgments bear on it. */
export interface Standing {
  entry: Entry
  answers: Answers | undefined
  /** The pattern's nouns to which the lexicon gives the same forms. */
  peers: Tally
  /** Those of the peers that are in the noun's class. */
  classmates: Tally
}

const smoothed = (prior: number, weight: number, yes: number, no: number) =>
  (prior * weight + yes) / (weight + yes + no)

/** The lexicon as a prior, corrected by judgments of like nouns. docs/methods/judging.md has the formulas. */
export class DefaultJudge implements Judge {
  private readonly index: LexiconIndex
  private readonly evidence = new Map<string, PatternEvidence>()

  constructor(
    readonly lexicon: Lexicon,
    private readonly options: JudgeOptions = {},
  ) {
    this.index = new LexiconIndex(lexicon, options.divergence)
  }

  /** Takes a new, changed or withdrawn answer into account. */
  learn(label: Label): void {
    this.evidenceOf(label).update(label.n, label.form, label.answer)
  }

  verdict(item: ParaphraseItem): Verdict {
    return this.verdictAt(this.standingOf(item), item.n, item.form)
  }

  verdicts(candidate: Candidate): Verdict[] {
    const standing = this.standingOf(candidate)
    return this.formsAt(standing)
      .map((form) => this.verdictAt(standing, candidate.n, form))
      .sort((a, b) => b.score - a.score || compareText(a.form, b.form))
  }

  standingOf(candidate: Candidate): Standing {
    const evidence = this.evidenceOf(candidate)
    const entry = this.index.entryOf(candidate)
    const [peers, classmates] = this.groupsOf(entry, candidate.n)
    return {
      entry,
      answers: evidence.answersOn(candidate.n),
      peers: evidence.tally(peers),
      classmates: evidence.tally(classmates),
    }
  }

  answersOn(candidate: Candidate): Answers | undefined {
    return this.evidenceOf(candidate).answersOn(candidate.n)
  }

  hasVerb(noun: string): boolean {
    return this.index.verbLike(noun) !== undefined && !this.options.hasNoVerb?.(noun)
  }

  /** The forms that have some evidence. */
  formsAt({ entry, peers }: Standing): string[] {
    return [...new Set([...priorForms(entry), ...peers.acceptedForms()])]
  }

  /** The score of any unjudged noun that stands here: the prior, updated by peers and then by classmates. */
  groupScore({ entry, peers, classmates }: Standing, form: string): number {
    const [all, near] = [peers.votes(form), classmates.votes(form)]
    const weight = priorWeightOf(entry)
    const [farYes, farNo] = [all.yes - near.yes, all.no - near.no]
    const wider = smoothed(priorOf(entry, form), weight, farYes, farNo)
    const widerWeight = Math.min(weight + farYes + farNo, Math.max(weight, CLASS_SMOOTHING))
    return smoothed(wider, widerWeight, near.yes, near.no)
  }

  private verdictAt(standing: Standing, noun: string, form: string): Verdict {
    const verdict = (score: number, reason: Reason) => ({
      form,
      score,
      synonymous: score > THRESHOLD,
      reason,
    })
    const judged = fits(standing.answers, form)
    if (judged !== undefined) return verdict(Number(judged), { kind: 'judged' })
    if (!this.hasVerb(noun)) return verdict(NO_VERB_SCORE, { kind: 'no-verb' })

    const neighbour = this.neighbourOf(noun, standing.peers, form)
    let score = this.groupScore(standing, form)
    if (neighbour) score += NEIGHBOUR_SHARE * (Number(neighbour.takes) - score)
    const prior = priorOf(standing.entry, form)
    const isAsBefore = Math.abs(score - prior) < NOTABLE_SHIFT && score > THRESHOLD === prior > THRESHOLD
    if (isAsBefore) return verdict(score, priorReason(standing.entry, form))

    const takes = score > prior
    const like = new Set([
      ...(neighbour?.takes === takes ? [neighbour.noun] : []),
      ...standing.classmates.nouns(form, takes, EXAMPLES_SHOWN),
      ...standing.peers.nouns(form, takes, EXAMPLES_SHOWN),
    ])
    return verdict(score, { kind: 'learned', like: [...like].slice(0, EXAMPLES_SHOWN), form, takes })
  }

  /** Where the peers disagree about the form, the one whose verb is used most like the noun's. */
  private neighbourOf(noun: string, peers: Tally, form: string) {
    const { divergence } = this.options
    const { yes, no } = peers.votes(form)
    if (!divergence || yes === 0 || no === 0) return undefined
    const judged = [true, false].flatMap((takes) =>
      peers.nouns(form, takes, NEIGHBOURS_COMPARED).map((other) => ({ noun: other, takes })),
    )
    return nearest(this.index.verbKey(noun), judged, (other) => this.index.verbKey(other.noun), divergence)
  }

  private groupsOf({ reading }: Entry, noun: string): [peers: string, classmates: string] {
    const peers = reading.forms.join(' ')
    return [peers, `${peers}@${this.index.classesOf(noun)[0] ?? ''}`]
  }

  private evidenceOf({ c, v }: PatternId): PatternEvidence {
    return getOrCreate(this.evidence, patternKey({ c, v }), () => {
      const evidence = new PatternEvidence((n) => this.groupsOf(this.index.entryOf({ n, c, v }), n))
      for (const [noun, answers] of this.options.answersOf?.({ c, v }) ?? []) evidence.replace(noun, answers)
      return evidence
    })
  }
}
