import { ColumnBuilder } from '../../../main/engine/ratio/column'

export function tableOf(rows) {
  const columns = Object.keys(rows[0]).map((name) => {
    const builder = new ColumnBuilder(name)
    builder.reserve(rows.length)
    rows.forEach((row, index) => builder.set(index, String(row[name])))
    return builder.finish(rows.length)
  })
  return { file: 'table', hasHeader: true, columns, lines: Int32Array.from(rows, (_, index) => index + 2) }
}

export const trainingOf = (rows, settings = {}) => ({
  table: tableOf(rows),
  settings: { label: 'y', positive: 'true', estimator: 'auto', lambda: 0.01, ...settings },
})
