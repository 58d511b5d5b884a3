import { readFileSync } from 'node:fs'
import { groupBy, mean, range } from '../../main/engine/collections'
import { confusionOf, scoresOf, sumConfusions } from '../../main/engine/metrics/scores'
import { candidateKey, normalizeCandidate, patternKey } from '../../main/engine/paraphrase/items'
import { DefaultJudge } from '../../main/engine/paraphrase/judge/default-judge'
import { withoutLabels } from '../../main/engine/paraphrase/lexicon/lexicon'
import { SURE } from '../../main/engine/paraphrase/rewriting/paraphraser'
import { bestFirst, PatternQuestions } from '../../main/engine/paraphrase/study/teaching-order'
import { seededRandom, shuffled } from '../../main/engine/random'
import { shippedParaphraser } from '../../main/formats/paraphraser'
import { shippedLexicon } from '../../main/formats/shipped-lexicon'
import { linesOf } from './marked-sentences'
import { sharedFile } from './shared-data'

/** The labelled triples of lvc/dev.jsonl. */
export const labelledTriples = () =>
  readFileSync(sharedFile('lvc/dev.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ correct, wrong, borderline, ...row }) => ({
      ...normalizeCandidate(row),
      // They were drawn by frequency, so weighting them by it again would count it twice.
      correct,
      wrong,
      borderline,
      count: 1,
    }))

export const pairsOf = (triples) =>
  triples.flatMap(({ n, c, v, correct, wrong }) =>
    [...correct, ...wrong].map((form) => ({ n, c, v, form, actual: correct.includes(form) })),
  )

export const confusionOn = (judge, pairs) =>
  confusionOf(pairs.map((pair) => ({ predicted: judge.verdict(pair).synonymous, actual: pair.actual })))

/** Each gives a function that picks the next question. */
export const QUEUES = {
  ordered: (judge, pool) => {
    const groups = [...groupBy(pool, patternKey).values()]
    const patterns = groups.map((candidates) => new PatternQuestions(judge, candidates))
    return () =>
      bestFirst(patterns.map((pattern) => pattern.inOrder()))
        .next()
        .value?.item()
  },
  /** The labelled pairs, shuffled. */
  random: (_judge, pool, random) => {
    const pairs = shuffled(pairsOf(pool), random)
    return () => pairs.pop()
  },
  /** A stronger peer: a random candidate, asked about the best form that it has not been asked about. */
  randomCandidate: (judge, pool, random) => {
    return () =>
      shuffled(pool, random).reduce((found, candidate) => {
        if (found) return found
        const best = judge.verdicts(candidate).find(({ form }) => !judge.answersOn(candidate)?.has(form))
        return best && { ...candidate, form: best.form }
      }, undefined)
  },
}

function answerOf(triple, form) {
  if (triple.correct.includes(form)) return 'yes'
  return triple.borderline.includes(form) ? 'unsure' : 'no'
}

/** The confusion on `heldOut` after each `step` answers on `pool`, starting with no labels at all. */
function playQueue(queue, pool, heldOut, { steps, step }, random) {
  const judge = new DefaultJudge(withoutLabels(shippedLexicon()))
  const triples = new Map(pool.map((triple) => [candidateKey(triple), triple]))
  const next = queue(judge, pool, random)
  return range(steps).map(() => {
    for (let asked = 0; asked < step; asked++) {
      const item = next()
      if (item) judge.learn({ ...item, answer: answerOf(triples.get(candidateKey(item)), item.form) })
    }
    return confusionOn(judge, heldOut)
  })
}

/** F on held-out triples after `step`, 2 × `step` … answers, by 5-fold cross-validation averaged over seeds. */
export function simulateQueue(queue, triples, { steps, step, seeds }) {
  const curves = range(seeds).map((seed) => {
    const random = seededRandom(seed)
    const order = shuffled(triples, random)
    const folds = range(5).map((fold) => {
      const pool = order.filter((_, index) => index % 5 !== fold)
      const heldOut = pairsOf(order.filter((_, index) => index % 5 === fold))
      return playQueue(queue, pool, heldOut, { steps, step }, random)
    })
    return range(steps).map((at) => scoresOf(sumConfusions(folds.map((curve) => curve[at]))).f ?? 0)
  })
  return range(steps).map((at) => mean(curves.map((curve) => curve[at])))
}

const sharedTargets = () =>
  linesOf(sharedFile('lvc/sentences.jsonl'))
    .map((line) => JSON.parse(line))
    .map(({ text, span, ok }) => ({
      text,
      span,
      isRewritable: ok.length > 0,
      accepts: (rewritten) => ok.includes(rewritten),
    }))

/** Scores each target's best rewrite, by default in lvc/sentences.jsonl. One that is not listed counts as wrong. */
export function scoreRealSentences(targets = sharedTargets()) {
  const offered = targets.flatMap(({ text, span, accepts }) => {
    const finding = shippedParaphraser()
      .analyze(text)
      .find((found) => found.span[0] < span[1] && span[0] < found.span[1])
    return (
      finding?.rewrites.slice(0, 1).map((best) => ({ score: best.score, isRight: accepts(best.text) })) ?? []
    )
  })
  const right = offered.filter(({ isRight }) => isRight)
  const countSure = (rewrites) => rewrites.filter(({ score }) => score >= SURE).length
  return {
    precision: right.length / offered.length,
    recall: right.length / targets.filter(({ isRewritable }) => isRewritable).length,
    sure: countSure(offered),
    sureAndRight: countSure(right),
  }
}
