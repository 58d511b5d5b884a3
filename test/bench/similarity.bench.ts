import { readFileSync } from 'node:fs'
import { spearman } from '../../main/engine/metrics/correlation'
import { readTable } from '../../main/formats/table/read-table'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki } from './measure'

function agreementWithPeople(output: string) {
  const all = readFileSync(output, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const known = all.filter(({ similarity }) => similarity !== null)
  const rho = (field: string) =>
    spearman(
      known.map((row) => row[field]),
      known.map((row) => row.rating),
    ).toFixed(3)
  const parts = ['classes', 'contexts', 'kanji'].map((field) => `${field} ${rho(field)}`).join(', ')
  return `Spearman ${rho('similarity')} on ${known.length} of ${all.length} pairs; each part alone: ${parts}`
}

export default async ({ scratch, report }: Bench) => {
  const output = scratch.path('output.jsonl')
  const learn = (name: string, input: string) => {
    const project = scratch.path(`${name}.mekiki`)
    const [{ sentences }] = mekikiJson(['corpus', 'add', project, sharedFile(input)])
    const mekiki = timeMekiki(['learn', project, '--json'], output)
    const { verbs, classes } = JSON.parse(readFileSync(output, 'utf8'))
    report({ work: `learn, ${sentences} sentences`, mekiki, note: `${verbs} verbs, ${classes} classes` })
    return project
  }
  learn('small', 'corpus/speeches-prime-ministers.txt.gz')
  const project = learn('whole', 'corpus')

  const { rows } = await readTable(sharedFile('similarity/verb-pairs.csv'))
  const pairs = toJsonLines(
    rows.map(({ cells }) => ({ a: cells[0], b: cells[1], rating: Number(cells.at(-1)) })),
  )
  const time = (text: string) =>
    timeMekiki(['similarity', project, scratch.write('pairs.jsonl', text), '--json', '--details'], output)
  report({ work: `similarity, ${rows.length} pairs`, mekiki: time(pairs), note: agreementWithPeople(output) })
  report({ work: `similarity, ${100 * rows.length} pairs`, mekiki: time(pairs.repeat(100)) })
  report({ work: 'neighbours', mekiki: timeMekiki(['neighbours', project, '調査した']) })
}
