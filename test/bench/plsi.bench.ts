import { readFileSync } from 'node:fs'
import { seededRandom } from '../../main/engine/random'
import { type Bench, timeCommand, timePython } from './measure'

const [VERBS, CONTEXTS, CELLS, CLASSES] = [12_000, 500_000, 2_100_000, 1000]
const TOPICS = 300
const FIRST_STEPS = 3
const WHOLE_FIT = 40

/** A stand-in for the paper's matrix: verbs and contexts follow Zipf's law, and each context favours a topic. */
function writeStandIn(scratch: Bench['scratch']) {
  const random = seededRandom(1)
  const zipf = (size: number) => Math.floor((size + 1) ** random()) - 1
  const rowStarts = new Uint32Array(CONTEXTS + 1)
  const cellVerbs = []
  for (let context = 0; context < CONTEXTS; context++) {
    const end = context + 1 + (CELLS - CONTEXTS) * ((context + 1) / CONTEXTS) ** 0.45
    const topic = Math.floor(random() * TOPICS)
    const verbs = new Set<number>()
    while (cellVerbs.length + verbs.size < Math.floor(end) || verbs.size === 0) {
      verbs.add(random() < 0.5 ? zipf(VERBS) : topic + TOPICS * zipf(VERBS / TOPICS))
    }
    rowStarts[context + 1] = cellVerbs.push(...[...verbs].sort((a, b) => a - b))
  }
  const cellCounts = Float32Array.from(cellVerbs, () => 2 + zipf(50))
  for (const [name, values] of Object.entries({
    rowStarts,
    cellVerbs: Uint32Array.from(cellVerbs),
    cellCounts,
  })) {
    scratch.write(name, new Uint8Array(values.buffer))
  }
}

export default ({ scratch, full, report }: Bench) => {
  writeStandIn(scratch)
  const output = scratch.path('fit.json')
  const sizes = [scratch.root, String(VERBS), String(CLASSES)]
  // Each side prints its mean seconds for a step, and its mean log-likelihood after the last.
  const fitOf = ({ peakMegabytes }) => {
    const { logLikelihood, ...times } = JSON.parse(readFileSync(output, 'utf8'))
    return { ...times, peakMegabytes, fit: logLikelihood.toFixed(3) }
  }
  const fit = (steps: number, tempered: number) => {
    const script = [process.execPath, '--import', 'tsx', 'test/bench/plsi-fit.ts']
    return fitOf(timeCommand([...script, ...sizes, String(steps), String(tempered)], output))
  }
  const first = fit(FIRST_STEPS, 0)
  const timing =
    full && timePython('scikit-learn KL-NMF', 'kl_nmf.py', [...sizes, String(FIRST_STEPS)], output)
  const peer = timing ? { name: timing.name, ...fitOf(timing) } : undefined
  const note = `log-likelihood ${first.fit} after ${FIRST_STEPS} steps${peer ? `, the peer's ${peer.fit}` : ''}`
  report({ work: "a step of PLSI at the paper's size, at the start", mekiki: first, peer, note })
  if (!full) return
  for (const [kind, tempered] of Object.entries({ plain: 0, tempered: WHOLE_FIT - 1 })) {
    const mekiki = fit(WHOLE_FIT, tempered)
    report({
      work: `the same, mean of ${WHOLE_FIT} ${kind} steps`,
      mekiki,
      peer,
      note: `log-likelihood ${mekiki.fit}`,
    })
  }
}
