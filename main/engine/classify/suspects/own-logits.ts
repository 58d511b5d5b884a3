// What the user's own model adds to the built-in one's view of each example, or says in its place.
import { rowOf } from '../../algebra/vectors'
import { range } from '../../collections'
import { rowsOf } from '../instance'
import { hasProbabilityOf, type ModelOutput, probabilityTable } from '../model-output'
import { labelsOf } from '../predict'
import type { Problem } from '../problem'
import { logitsOf } from './given-probabilities'
import { type HeldOutOptions, heldOutLogits, type Labelled } from './held-out'
import { fitNoise, type HeldOut, someRows, trueChances } from './noise-model'

/** The shares that an output may have beside the built-in model. Probabilities were brought to lead, so they get half. */
const SHARES = [0, 0.25, 0.5, 0.75, 1]
const LEADING_SHARES = [0.5, 0.75, 1]
/** Fewer rows cannot settle a share. With more, probabilities stand alone, which spares training the built-in model. */
const MIXED_ROWS = { fewest: 30, most: 50_000 }

/** On one scale, so that two models' logits can be mixed, or stand side by side. */
const calibrated = (heldOut: HeldOut) => logitsOf(trueChances(heldOut.logits, fitNoise(heldOut)))

/** The mixture of two models that explains the labels best. */
function bestMixture(base: HeldOut, other: Float64Array, shares = SHARES): Float64Array {
  const mixtures = shares.map((share) => {
    const logits = base.logits.map((logit, at) => (1 - share) * logit + share * other[at]!)
    return { logits, skill: fitNoise({ ...base, logits }).skill }
  })
  return mixtures.reduce((a, b) => (b.skill > a.skill ? b : a)).logits
}

/** The logits of the first `judged` examples, or of all. An example that has no outputs keeps the built-in model's. */
export function logitsWithOwnModel(
  problem: Problem,
  labelled: Labelled,
  judged: number,
  options: HeldOutOptions,
): Float64Array {
  const { examples, classes, classCount, keys } = labelled
  const outputs = examples.map(({ row }) => problem.instances[row]!.output ?? {})
  const labels = labelsOf(examples)
  const tableOf = (chosen: ModelOutput[]) => logitsOf(probabilityTable(chosen, labels))
  const hasProbabilities = (at: number) => hasProbabilityOf(outputs[at]!, examples[at]!.label)
  const isMixed = judged >= MIXED_ROWS.fewest && judged <= MIXED_ROWS.most
  if (!isMixed && range(judged).every(hasProbabilities)) return tableOf(outputs.slice(0, judged))

  const ways = [
    {
      has: (at: number) => outputs[at]!.embedding !== undefined,
      logitsAt(places: number[], own: HeldOut) {
        const some = places.map((at) => examples[at]!)
        const part = { ...own, examples: some, keys: places.map((at) => keys[at]!) }
        return heldOutLogits(problem, part, {
          ...options,
          onProgress: undefined,
          embeddings: problem.embeddingsOf(rowsOf(some)),
        })
      },
    },
    {
      has: (at: number) => outputs[at]!.prediction !== undefined,
      logitsAt: (places: number[]) => tableOf(places.map((at) => ({ prediction: outputs[at]!.prediction }))),
    },
    {
      has: hasProbabilities,
      logitsAt: (places: number[]) => tableOf(places.map((at) => outputs[at]!)),
      shares: LEADING_SHARES,
    },
  ]
    .map((way) => ({ ...way, places: range(examples.length).filter(way.has) }))
    .filter(({ places }) => places.length >= MIXED_ROWS.fewest)

  const builtIn = heldOutLogits(problem, labelled, options)
  if (ways.length === 0) return builtIn
  const logits = calibrated({ logits: builtIn, classes, classCount })
  for (const way of ways) {
    const base = someRows({ logits, classes, classCount }, way.places)
    const own = calibrated({ ...base, logits: way.logitsAt(way.places, base) })
    const mixed = bestMixture(base, own, way.shares)
    for (const [row, at] of way.places.entries()) logits.set(rowOf(mixed, row, classCount), at * classCount)
  }
  return logits
}
