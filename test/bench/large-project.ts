import { range } from '../../main/engine/collections'
import { mekikiJson } from '../support/cli'
import { generatedTable } from '../support/generated-table'
import { toJsonLines } from '../support/scratch'
import { sharedFile } from '../support/shared-data'
import { topicRows, unlabelled } from '../support/topics'
import { type Bench, timeMekiki } from './measure'

const FORMS =
  'する させる される してもらう しはじめる しつづける している してしまう できる しようとする'.split(' ')

/** A file of the team's answers on ten forms each of the rarer candidates, which leaves the common ones to judge. */
export function judgmentsFile({ scratch }: Bench, project: string, count: number, team: string): string {
  const candidates = mekikiJson(['candidates', project]).reverse()
  const rows = range(count).map((i) => {
    const { n, c, v } = candidates[Math.floor(i / FORMS.length / team.length) % candidates.length]
    const form = FORMS[Math.floor(i / team.length) % FORMS.length]
    const verdict = form === 'する' || i % 17 === 0 ? 'yes' : 'no'
    return { n, c, v, form, verdict, annotator: team[i % team.length] }
  })
  return scratch.write('judgments.jsonl', toJsonLines(rows))
}

/** The corpus, with data for every screen: 1M judgments, 100,000 instances and 1M ranked rows, or a tenth. */
export function largeProject(bench: Bench): string {
  const { scratch, full, report } = bench
  const [project, size] = [scratch.path('large.mekiki'), full ? 1_000_000 : 100_000]
  mekikiJson(['corpus', 'add', project, sharedFile('corpus')])
  mekikiJson(['corpus', 'discover', project])
  mekikiJson(['learn', project])
  const judgments = judgmentsFile(bench, project, size, 'ABCDE')
  report({
    work: `judgments add, ${size} rows`,
    mekiki: timeMekiki(['judgments', 'add', project, judgments]),
  })
  mekikiJson(['gold', 'freeze', project, 'v1', '--kind', 'paraphrase'])

  const source = topicRows({ count: 0.08 * size, domain: 'chat', wrong: 0.05 })
  const target = unlabelled(topicRows({ count: 0.02 * size, domain: 'news', seed: 1 }))
  mekikiJson(['instances', 'add', project, scratch.write('texts.jsonl', toJsonLines([...source, ...target]))])
  for (const step of ['lock', 'analyse']) mekikiJson(['instances', step, project])

  const table = scratch.write('table.csv', generatedTable({ rows: size }))
  mekikiJson([
    'ratio',
    table,
    '--label',
    'class',
    '--positive',
    'yes',
    '--project',
    project,
    '--show',
    'weights',
  ])
  return project
}
