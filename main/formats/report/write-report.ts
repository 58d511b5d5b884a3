import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeTable } from '../table/write-table'
import { chartOf, pngOf } from './chart'
import { htmlOf } from './html'
import { latexOf } from './latex'
import { flatRows, type Report } from './report'

/** Writes report.html, and each table and chart in every format. `source` is named in LaTeX captions. */
export async function writeReport(folder: string, report: Report, source: string): Promise<void> {
  writeFileSync(join(folder, 'report.html'), htmlOf(report))
  for (const part of ['tables', 'charts']) mkdirSync(join(folder, part))
  for (const table of report.tables) {
    const [tableStem, chartStem] = [join(folder, 'tables', table.name), join(folder, 'charts', table.name)]
    await writeTable(`${tableStem}.csv`, flatRows(table))
    await writeTable(`${tableStem}.xlsx`, flatRows(table))
    writeFileSync(`${tableStem}.tex`, latexOf(table, source))
    const chart = chartOf(table)
    if (chart === undefined) continue
    writeFileSync(`${chartStem}.svg`, chart)
    writeFileSync(`${chartStem}.png`, await pngOf(chart))
  }
}
