import { type Cell, isTextColumn, readable, type ReportTable } from './report'

const COMMANDS: Record<string, string> = {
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
    .replace(/[\\~^<>|[*−–κα&%$#_{}]/g, (character) => COMMANDS[character] ?? `\\${character}`)

function latexCell(cell: Cell): string {
  const { text, interval } = readable(cell)
  return escapeLatex(text) + (interval ? ` {\\scriptsize ${escapeLatex(interval)}}` : '')
}

/** A table to `\input`. It needs the booktabs package. */
export function latexOf(table: ReportTable, source: string): string {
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
