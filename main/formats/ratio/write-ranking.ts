import { cellsOf, rankOrder } from '../../engine/ratio/ranked-rows'
import type { Ranking } from '../../engine/ratio/ranking'
import { distinctNames } from '../table/columns'
import { writeTable } from '../table/write-table'

/** A cell that is a number in its one plain spelling is written as a number, so that Excel can sum it. */
const typed = (cell: string) =>
  cell === '' ? null : /^-?\d/.test(cell) && String(Number(cell)) === cell ? Number(cell) : cell

interface Extras {
  order?: Int32Array
  /** What reviewers decided, by row. */
  verdicts?: Map<number, string>
  onProgress?: (fraction: number) => void
}

/** Writes the rows from the highest score down: the table's own columns, then rank, log ratio and line. */
export function writeRankingFile(
  path: string,
  ranking: Ranking,
  { order = rankOrder(ranking.scores), verdicts, onProgress }: Extras = {},
) {
  const { table, scores } = ranking
  const added = ['rank', 'log_ratio', 'line', ...(verdicts?.size ? ['review'] : [])]
  const columns = distinctNames([...table.columns.map(({ name }) => name), ...added])
  function* rows() {
    for (const [place, row] of order.entries()) {
      const values = [
        ...cellsOf(ranking, row).map(typed),
        place + 1,
        scores[row],
        table.lines[row],
        verdicts?.get(row),
      ]
      yield Object.fromEntries(columns.map((column, index) => [column, values[index] ?? null]))
    }
  }
  return writeTable(path, rows(), { columns, onProgress: (count) => onProgress?.(count / order.length) })
}
