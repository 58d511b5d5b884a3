import { readFileSync } from 'node:fs'
import { toJsonLines } from '../support/scratch'
import { corpusInstances, manyClasses } from './classify-data'
import { type Bench, timeMekiki } from './measure'

function timeMisleading({ scratch }: Bench, { source, target }, options: string[] = []) {
  const sides = Object.entries({ source, target }).flatMap(([side, rows]) => [
    `--${side}`,
    scratch.write(`${side}.jsonl`, toJsonLines(rows)),
  ])
  const output = scratch.path('gains.jsonl')
  const mekiki = timeMekiki(['misleading', ...sides, ...options, '--json'], output)
  const rows = readFileSync(output, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  const gains = rows.filter(({ misleading }) => misleading).map(({ gain }) => gain)
  const tried = rows.filter((row) => row.tried).length
  return {
    mekiki,
    note: `${tried} tried; ${gains.length} mislead, ${gains.filter((gain) => gain > 1).length} of them by 2 or more`,
  }
}

function fromCorpus(size: number) {
  const kindOf = (file: string) =>
    /^(diet|assembly|speeches|chat)/.test(file) ? 'spoken' : /^(wikipedia|news)/.test(file) ? 'wiki' : 'other'
  const rows = corpusInstances('texts', size + 1000).map(({ text, label }) => ({
    text,
    label: kindOf(label),
  }))
  return { source: rows.slice(1000), target: rows.slice(0, 1000) }
}

export default function bench(context: Bench) {
  const { report, full } = context
  const many = manyClasses(150, 5)
  report({ work: 'misleading, 150 classes and 750 rows', ...timeMisleading(context, many) })
  if (!full) return
  report({ work: 'misleading --all, the same', ...timeMisleading(context, many, ['--all']) })
  report({ work: 'misleading, 150 classes and 7,500 rows', ...timeMisleading(context, manyClasses(150, 50)) })
  report({ work: 'misleading, 100,000 sentences', ...timeMisleading(context, fromCorpus(100_000)) })
}
