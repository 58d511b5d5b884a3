import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { escapeMarkup } from '../markup'
import { writeTable } from '../table/write-table'
import { type Cell, flatRows, isTextColumn, readable, type Report, type ReportTable } from './report'

/** Writes report.html, and each table and chart in every format. `source` is named in LaTeX captions. */
export async function writeReport(folder: string, report: Report, source: string): Promise<void> {
  const { chartOf, pngOf } = await import('./chart')
  const charts = report.tables.map(chartOf)
  writeFileSync(join(folder, 'report.html'), htmlOf(report, charts))
  for (const part of ['tables', 'charts']) mkdirSync(join(folder, part))
  const images = await Promise.all(charts.map(async (chart) => chart && pngOf(chart)))
  for (const [place, table] of report.tables.entries()) {
    const [tableStem, chartStem] = [join(folder, 'tables', table.name), join(folder, 'charts', table.name)]
    await writeTable(`${tableStem}.csv`, flatRows(table))
    await writeTable(`${tableStem}.xlsx`, flatRows(table))
    writeFileSync(`${tableStem}.tex`, latexOf(table, source))
    if (charts[place] === undefined) continue
    writeFileSync(`${chartStem}.svg`, charts[place])
    writeFileSync(`${chartStem}.png`, images[place]!)
  }
}

const STYLE = `
body { font: 15px/1.6 system-ui, sans-serif; color: #212529; background: white; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin: 2.2rem 0 0; font-size: 1.15rem }
p, small { color: #565e66 } p { margin: .2rem 0 .8rem } small { display: block; white-space: nowrap }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #dee2e6; text-align: right; vertical-align: top }
th { border-bottom: 2px solid #212529 } .text { text-align: left }
svg { display: block; max-width: 100%; height: auto; margin-bottom: .8rem } pre { font: inherit; white-space: pre-wrap }`

function section(table: ReportTable, chart = ''): string {
  const row = (tag: string, cells: Cell[]) => {
    const tagged = cells.map((cell, column) => {
      const { text, interval } = readable(cell)
      const content = escapeMarkup(text) + (interval ? `<small>${interval}</small>` : '')
      return `<${tag}${isTextColumn(table, column) ? ' class="text"' : ''}>${content}</${tag}>`
    })
    return `<tr>${tagged.join('')}</tr>`
  }
  return `<h2>${escapeMarkup(table.title)}</h2>
<p>${escapeMarkup(table.note)}</p>
${chart}
<table><thead>${row('th', table.columns)}</thead><tbody>
${table.rows.map((cells) => row('td', cells)).join('\n')}
</tbody></table>`
}

/** One file, with no script and nothing to fetch. */
const htmlOf = (
  { language, title, subtitle, tables, appendices = [] }: Report,
  charts: (string | undefined)[],
) => `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${escapeMarkup(title)}</h1>
<p>${escapeMarkup(subtitle)}</p>
${tables.map((table, place) => section(table, charts[place])).join('\n')}
${appendices.map((appendix) => `<h2>${escapeMarkup(appendix.title)}</h2>\n<pre>${escapeMarkup(appendix.text)}</pre>`).join('\n')}
</body>
</html>
`

const LATEX_COMMANDS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row these would be read as arguments of the \\ before it.
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '–': '--',
  κ: '$\\kappa$',
  α: '$\\alpha$',
}

const escapeLatex = (text: string) =>
  text
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[\\~^<>|[*−–κα&%$#_{}]/g, (character) => LATEX_COMMANDS[character] ?? `\\${character}`)

function latexCell(cell: Cell): string {
  const { text, interval } = readable(cell)
  return escapeLatex(text) + (interval ? ` {\\scriptsize ${escapeLatex(interval)}}` : '')
}

/** A table to `\input`. It needs the booktabs package. */
function latexOf(table: ReportTable, source: string): string {
  const row = (cells: Cell[]) => `${cells.map(latexCell).join(' & ')} \\\\`
  return [
    '\\begin{table}[t]',
    '\\centering\\small',
    `\\caption{${escapeLatex(`${table.title} (${source})`)}}\\label{tab:${table.name}}`,
    `\\begin{tabular}{${table.columns.map((_, column) => (isTextColumn(table, column) ? 'l' : 'r')).join('')}}`,
    '\\toprule',
    row(table.columns),
    '\\midrule',
    ...table.rows.map(row),
    '\\bottomrule',
    '\\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n')
}
