import { escapeMarkup } from '../markup'
import { chartOf } from './chart'
import { type Cell, isTextColumn, readable, type Report, type ReportTable } from './report'

const STYLE = `
body { font: 15px/1.6 system-ui, sans-serif; color: #212529; background: white; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin: 2.2rem 0 0; font-size: 1.15rem }
p, small { color: #565e66 } p { margin: .2rem 0 .8rem } small { display: block; white-space: nowrap }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #dee2e6; text-align: right; vertical-align: top }
th { border-bottom: 2px solid #212529 } .text { text-align: left }
svg { display: block; max-width: 100%; height: auto; margin-bottom: .8rem } pre { font: inherit; white-space: pre-wrap }`

function section(table: ReportTable): string {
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
${chartOf(table) ?? ''}
<table><thead>${row('th', table.columns)}</thead><tbody>
${table.rows.map((cells) => row('td', cells)).join('\n')}
</tbody></table>`
}

/** One file, with no script and nothing to fetch. */
export const htmlOf = ({ language, title, subtitle, tables, appendix }: Report) => `<!doctype html>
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
${tables.map(section).join('\n')}
${appendix ? `<h2>${escapeMarkup(appendix.title)}</h2>\n<pre>${escapeMarkup(appendix.text)}</pre>` : ''}
</body>
</html>
`
