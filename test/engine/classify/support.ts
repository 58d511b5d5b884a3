import { readFileSync } from 'node:fs'
import type { SparseMatrix } from '../../../main/engine/algebra/sparse'
import { MatrixBuilder } from '../../../main/engine/classify/features/matrix-builder'
import { examplesOf } from '../../../main/engine/classify/instance'
import { range } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import { loadProblem } from '../../../main/features/training/classify/load-problem'
import { sharedFile } from '../../support/shared-data'

export const oracle = (name: string) => JSON.parse(readFileSync(sharedFile(`oracles/${name}.json`), 'utf8'))

function matrixOf(rows: [column: number, value: number][][]): SparseMatrix {
  const builder = new MatrixBuilder()
  for (const row of rows) {
    for (const [column, value] of row) builder.add('column', String(column), value)
    builder.endRow()
  }
  return builder.finish()
}

/** Each row lists its columns that are 1. */
export const binaryMatrix = (rows: number[][]) =>
  matrixOf(rows.map((row) => row.map((column) => [column, 1])))
export const denseMatrix = (rows: number[][]) => matrixOf(rows.map((row) => [...row.entries()]))

export const largestGap = (actual: ArrayLike<number>, expected: number[]) =>
  actual.length === expected.length
    ? Math.max(...expected.map((value, at) => Math.abs(value - actual[at])))
    : Infinity

// Model-written cues for three senses of 手, and words that suggest none.
const CUES = {
  hand: ['洗う', '握る', '振る', '叩く'],
  means: ['考える', '打つ', '探す', '試す'],
  help: ['借りる', '貸す', '頼む', '求める'],
}
const FILLERS = ['朝', '駅', '庭', '町', '海', '山', '店', '家', '学校', '会社', '病院', '公園']
const PEOPLE = ['母', '父', '兄', '姉', '先生', '学生', '医者', '友人', '社長', '子供']

/** Instances of 手 whose verb gives the sense away, except for a share of them that is labelled at random. */
export function handInstances(count: number, { seed = 0, noise = 0, domain = 'a' } = {}) {
  const random = seededRandom(seed)
  const pick = (items: string[]) => items[Math.floor(random() * items.length)]
  return range(count).map((at) => {
    const sense = pick(Object.keys(CUES))
    const before = `${pick(FILLERS)}の${pick(FILLERS)}で${pick(PEOPLE)}が`
    const text = `${before}手を${pick(CUES[sense])}。`
    const label = random() < noise ? pick(Object.keys(CUES)) : sense
    return {
      id: `${domain}${at}`,
      word: '手',
      domain,
      label,
      text,
      start: before.length,
      end: before.length + 1,
    }
  })
}

/** A problem whose source comes first, with both sides as labelled rows. */
export async function transfer(source, target, thesaurus?) {
  const problem = await loadProblem([...source, ...target], thesaurus)
  const labelled = examplesOf(problem.instances)
  return {
    problem,
    examples: labelled.filter(({ row }) => row < source.length),
    targets: labelled.filter(({ row }) => row >= source.length),
    sourceRows: range(source.length),
    targetRows: target.map((_, at) => source.length + at),
  }
}
