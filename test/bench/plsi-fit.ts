// Our side of plsi.bench.ts, in a process of its own so that its memory can be measured.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fitPlsi } from '../../main/features/light-verbs/similarity/fit-plsi'

const [folder, ...numbers] = process.argv.slice(2)
const [verbCount, classes, steps, temperedSteps] = numbers.map(Number)
const read = (name: string) => new Uint8Array(readFileSync(join(folder, name))).buffer
const starts = new Int32Array(read('rowStarts'))
const matrix = {
  rows: starts.length - 1,
  columns: verbCount,
  starts,
  indices: new Int32Array(read('cellVerbs')),
  values: Float64Array.from(new Float32Array(read('cellCounts'))),
}
const times = []
const onStep = () => times.push({ wall: performance.now() / 1e3, cpu: process.cpuUsage().user / 1e6 })
// A step measures the likelihood that the one before it reached.
const { logLikelihood } = await fitPlsi(matrix, {
  classes,
  iterations: steps + 1,
  temperedSteps,
  seed: 0,
  onStep,
})
const [seconds, cpuSeconds] = ['wall', 'cpu'].map((clock) => (times.at(-1)[clock] - times[0][clock]) / steps)
console.log(JSON.stringify({ seconds, cpuSeconds, logLikelihood }))
