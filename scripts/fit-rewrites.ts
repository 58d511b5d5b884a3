// npx tsx scripts/fit-rewrites.ts SENTENCES.jsonl…
// Updates resources/models/rewrites.json with sentences that it has not been fitted on, as a change to the
// rewriting rules, their traits or the corpus counts calls for.
// Each line has a `text`, its right rewrites in `ok` and its wrong ones in `bad`.
import { readFileSync, writeFileSync } from 'node:fs'
import { z } from 'zod'
import { compareText, mean, range } from '../main/engine/collections'
import { chanceOf, fitWeights, type LabelledTraits } from '../main/engine/paraphrase/rewriting/score'
import { rewritingResources, shippedParaphraser, WEIGHTS_FILE } from '../main/formats/paraphraser'

const SOURCE = 'Fitted by scripts/fit-rewrites.ts on model-labelled rewrites of real sentences.'
const FOLDS = 10
const BANDS = [0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1]
/** A smaller weight changes no score by much more than a hundredth. */
const LEAST_WEIGHT = 0.06

const shipped = rewritingResources().weights
/** A weight that earlier sentences have set moves less than a new one. */
const varianceOf = (name: string) => (shipped.has(name) && !name.startsWith('word') ? 0.1 : 0.5)

const files = process.argv.slice(2)
if (files.length === 0) throw new Error('Name the labelled sentences; see docs/methods/rewriting.md.')
const row = z.object({ text: z.string(), ok: z.array(z.string()), bad: z.array(z.string()) })
const sentences = files
  .flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'))
  .map((line): LabelledTraits[] => {
    const { text, ok, bad } = row.parse(JSON.parse(line))
    return shippedParaphraser()
      .drafts(text)
      .filter(({ rewrite }) => ok.includes(rewrite.text) || bad.includes(rewrite.text))
      .map(({ rewrite, traits }) => ({ traits, isRight: ok.includes(rewrite.text) }))
  })

const heldOut = range(FOLDS).flatMap((fold) => {
  const weights = fitWeights(sentences.filter((_, at) => at % FOLDS !== fold).flat(), varianceOf, shipped)
  const examples = sentences.filter((_, at) => at % FOLDS === fold).flat()
  return examples.map(({ traits, isRight }) => ({ chance: chanceOf(traits, weights), isRight }))
})
BANDS.slice(1).forEach((to, band) => {
  const within = heldOut.filter(({ chance }) => chance >= BANDS[band]! && chance < to)
  const right = mean(within.map(({ isRight }) => Number(isRight)))
  console.log(`held out, scored ${BANDS[band]} to ${to}: ${right.toFixed(2)} of ${within.length} right`)
})
const loss = mean(heldOut.map(({ chance, isRight }) => -Math.log(isRight ? chance : 1 - chance)))
console.log(`held out, log loss: ${loss.toFixed(3)}`)

const weights = [...fitWeights(sentences.flat(), varianceOf, shipped)]
  .filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT)
  .sort(([a], [b]) => compareText(a, b))
  .map(([name, weight]) => JSON.stringify([name, Number(weight.toFixed(2))]))
writeFileSync(WEIGHTS_FILE, `{"source": "${SOURCE}", "weights": [\n${weights.join(',\n')}\n]}\n`)
