import { range } from '../../main/engine/collections'
import { seededRandom, standardNormal } from '../../main/engine/random'

/** CSV text whose columns depend on its last, `class`, and on a hidden factor that they share. */
export function generatedTable({ rows, columns = 20, seed = 0, numeric = false }) {
  const random = seededRandom(seed)
  const lines = [[...range(columns).map((column) => `a${column + 1}`), 'class'].join(',')]
  for (let row = 0; row < rows; row++) {
    const isPositive = random() < 0.3
    const shared = standardNormal(random)
    const cells = range(columns).map((column) => {
      const value = (isPositive ? (column % 5) / 4 : 0) + (column % 2) * shared + standardNormal(random)
      return numeric ? value.toFixed(5) : `v${Math.round((value + 6) * (0.5 + (column % 7)))}`
    })
    lines.push(`${cells.join(',')},${isPositive ? 'yes' : 'no'}`)
  }
  return `${lines.join('\n')}\n`
}
