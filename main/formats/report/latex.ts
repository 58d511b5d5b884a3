import { isTextColumn, readable, readableRows, type ReportTable } from './report'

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
  λ: '$\\lambda$',
  Δ: '$\\Delta$',
  '→': '$\\rightarrow$',
  '×': '$\\times$',
}

export const escapeLatex = (text: string) =>
  text
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[\\~^<>|[*−–καλΔ→×&%$#_{}]/g, (character) => LATEX_COMMANDS[character] ?? `\\${character}`)

const latexCell = ({ text, interval }: ReturnType<typeof readable>) =>
  escapeLatex(text) + (interval ? ` {\\scriptsize ${escapeLatex(interval)}}` : '')

/** A table to `\input`. It needs the booktabs package. */
export function latexOf(table: ReportTable, source?: string): string {
  const row = (cells: ReturnType<typeof readable>[]) => `${cells.map(latexCell).join(' & ')} \\\\`
  const caption = source === undefined ? table.title : `${table.title} (${source})`
  return [
    '\\begin{table}[t]',
    '\\centering\\small',
    `\\caption{${escapeLatex(caption)}}\\label{tab:${table.name.replace(/[^\p{L}\p{N}]+/gu, '-')}}`,
    `\\begin{tabular}{${table.columns.map((_, column) => (isTextColumn(table, column) ? 'l' : 'r')).join('')}}`,
    '\\toprule',
    row(table.columns.map(readable)),
    '\\midrule',
    ...readableRows(table).map(row),
    '\\bottomrule',
    '\\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n')
}
