// Orders questions by what their answers would teach the default judge.
import { getOrCreate, sum } from '../../collections'
import type { CountedCandidate, ParaphraseItem } from '../items'
import type { DefaultJudge, Standing } from '../judge/default-judge'
import type { Tally } from '../judge/evidence'
import { isAsked } from '../judge/labels'
import { isGuess } from '../judge/prior'

/** Below this score a form is not worth a question. */
const LEAST_SCORE = 0.015
/** Once the judge has a reading of a candidate, a form outside it is this much less likely. */
const UNPROPOSED_DISCOUNT = 0.3
/** What mending the candidate itself is worth, beside what its answer says of the others. */
const OWN_SHARE = 0.05
/** How many candidates have no form at all. */
const NO_FORM_RATE = 0.2
const TYPICAL_PROPOSAL = 0.9

export interface PatternQuestion {
  gain: number
  /** Made only for the question that is asked, as it may need the pattern's labels. */
  item: () => ParaphraseItem
}

/** The root keeps a few very frequent phrases from taking every question. */
const weightOf = ({ count }: CountedCandidate) => Math.sqrt(count)

/** The variance of the answer: a sure thing teaches nothing. */
const worthOf = (score: number) => score * (1 - score)

const ownGain = (candidate: CountedCandidate, chance: number) =>
  OWN_SHARE * worthOf(chance) * weightOf(candidate)

function answersIn(tally: Tally, form: string): number {
  const { yes, no } = tally.votes(form)
  return yes + no
}

/** Merges lists that are each in falling order of gain, reading no further than is asked for. */
export function* bestFirst(lists: Iterable<Iterable<PatternQuestion>>): Generator<PatternQuestion> {
  const heads = [...lists].flatMap((list) => {
    const rest = list[Symbol.iterator]()
    const first = rest.next()
    return first.done ? [] : [{ question: first.value, rest }]
  })
  while (heads.length > 0) {
    const best = heads.reduce((a, b) => (b.question.gain > a.question.gain ? b : a))
    yield best.question
    const next = best.rest.next()
    if (next.done) heads.splice(heads.indexOf(best), 1)
    else best.question = next.value
  }
}

/** Candidates that stand alike, so that the judge gives them all the same scores until one is judged. */
interface Cell {
  standing: Standing
  candidates: CountedCandidate[]
  weight: number
}

/** The questions on one pattern's candidates, which must come most frequent first. */
export class PatternQuestions {
  private readonly cells: Cell[]
  private readonly peerWeights = new Map<Tally, number>()

  constructor(
    private readonly judge: DefaultJudge,
    candidates: readonly CountedCandidate[],
  ) {
    const byClassmates = new Map<Tally, Cell>()
    for (const candidate of candidates) {
      const standing = judge.standingOf(candidate)
      const cell = getOrCreate(byClassmates, standing.classmates, () => ({
        standing,
        candidates: [],
        weight: 0,
      }))
      cell.candidates.push(candidate)
      cell.weight += weightOf(candidate)
      this.peerWeights.set(standing.peers, (this.peerWeights.get(standing.peers) ?? 0) + weightOf(candidate))
    }
    this.cells = [...byClassmates.values()]
  }

  /** As the judge now stands. */
  *inOrder(): Generator<PatternQuestion> {
    const lists = this.cells.flatMap((cell) =>
      this.chancesIn(cell).map(({ form, chance }) => this.questionsOn(cell, form, chance)),
    )
    let place = 0
    // Someone who skips, or takes many at once, is better served by other patterns than by more of this one.
    for (const { gain, item } of bestFirst(lists)) yield { gain: gain / (++place) ** 2, item }
  }

  /**
   * The weight of the candidates that an answer bears on. The variance that one more answer removes falls with
   * the square of the answers so far, and a class is less in doubt once other classes have been heard.
   */
  private reachOf({ standing: { peers, classmates }, weight }: Cell, form: string): number {
    const [all, near] = [answersIn(peers, form), answersIn(classmates, form)]
    const others = this.peerWeights.get(peers)! - weight
    return weight / ((1 + near) ** 2 * (1 + all - near)) + others / (1 + all) ** 2
  }

  /** The judge scores each form alone. In fact finding one makes the others less likely, and ruling one out more. */
  private chancesIn({ standing }: Cell): { form: string; chance: number }[] {
    const scored = this.judge
      .formsAt(standing)
      .map((form) => ({ form, score: this.judge.groupScore(standing, form) }))
      .filter(({ score }) => score >= LEAST_SCORE)
    const isSearching = isGuess(standing.entry) && scored.every(({ score }) => score <= 0.5)
    const scale = isSearching
      ? 1 / (sum(scored.map(({ score }) => score)) + NO_FORM_RATE)
      : UNPROPOSED_DISCOUNT
    // A proposal that nobody has checked rests on the lexicon alone, so it counts as an open question.
    const chanceOfProposal = (form: string, score: number) =>
      answersIn(standing.peers, form) > 0 ? score : 0.5
    return scored.map(({ form, score }) => ({
      form,
      chance: score > 0.5 ? chanceOfProposal(form, score) : score * scale,
    }))
  }

  private *questionsOn(cell: Cell, form: string, chance: number): Generator<PatternQuestion> {
    const reach = this.reachOf(cell, form)
    let earlier = 0
    for (const candidate of cell.candidates) {
      if (isAsked(this.judge.answersOn(candidate), form) || !this.judge.hasVerb(candidate.n)) continue
      const { n, c, v } = candidate
      const gain = ownGain(candidate, chance) + (worthOf(chance) * reach) / (++earlier) ** 2
      yield { gain, item: () => ({ n, c, v, form }) }
    }
  }
}

/** What is left to learn of a pattern with many labels: its untouched candidates, by their best forms. */
export function* remainingQuestions(
  judge: DefaultJudge,
  untouched: Iterable<CountedCandidate>,
): Generator<PatternQuestion> {
  for (const candidate of untouched) {
    const { n, c, v } = candidate
    const item = () => ({ n, c, v, form: judge.verdicts(candidate)[0]!.form })
    yield { gain: ownGain(candidate, TYPICAL_PROPOSAL), item }
  }
}
