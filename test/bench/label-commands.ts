// Runs a command on labelled rows beside its peer, and reads what each printed.
import { readFileSync } from 'node:fs'
import { groupBy, mean } from '../../main/engine/collections'
import { toJsonLines } from '../support/scratch'
import { type Bench, timeMekiki, timePython } from './measure'

const linesOf = (path: string) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** The product is never shown `truth`. */
export const writeRows = ({ scratch }: Bench, name: string, rows) =>
  scratch.write(`${name}.jsonl`, toJsonLines(rows.map(({ truth: _truth, ...row }) => row)))

export function ours({ scratch }: Bench, args: string[]) {
  const timing = timeMekiki([...args, '--json'], scratch.path('ours.jsonl'))
  return { timing, rows: linesOf(scratch.path('ours.jsonl')) }
}

export function theirs({ scratch }: Bench, name: string, args: string[]) {
  const timing = timePython(name, 'label_issues.py', args, scratch.path('theirs.jsonl'))
  return { timing, rows: timing && linesOf(scratch.path('theirs.jsonl')) }
}

/**
 * Learns from the labels as they came, and is scored on every fourth row, from `first`. Gives the accuracies of
 * Mekiki, the peer and the commonest label.
 */
export function timePredict(bench: Bench, rows, peerWork: 'predict' | 'svm' | undefined, first = 0) {
  const [learned, held] = [false, true].map((isHeld) => rows.filter((_, at) => (at % 4 === first) === isHeld))
  const [source, target] = [writeRows(bench, 'source', learned), writeRows(bench, 'target', held)]
  const own = ours(bench, ['predict', '--source', source, '--target', target])
  const peer = peerWork && theirs(bench, 'scikit-learn', [peerWork, source, target])
  const [[commonest]] = [...groupBy(learned, ({ label }) => label)].sort(
    ([, a], [, b]) => b.length - a.length,
  )
  const accuracies = [own.rows, peer?.rows, held.map(() => ({ label: commonest }))].map((answers) =>
    answers ? mean(held.map(({ label, truth = label }, at) => Number(answers[at].label === truth))) : NaN,
  )
  return { mekiki: own.timing, peer: peer?.timing, accuracies, note: accuraciesText(accuracies) }
}

export function accuraciesText(accuracies: number[]) {
  const [own, peer, majority] = accuracies.map((accuracy) => accuracy.toFixed(3))
  return `accuracy ${own}, scikit-learn ${peer}, commonest label ${majority}`
}
