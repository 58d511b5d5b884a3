import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { escapeMarkup } from '../markup'
import { escapeLatex } from './latex'
import {
  isTextColumn,
  readable,
  readableRows,
  type Report,
  type ReportSection,
  type ReportTable,
} from './report'
import { saveTable } from './save-table'

/** In characters, which may take three bytes each. */
const LONGEST_NAME = 70

/** Writes report.html, and each table, chart and passage of text in every format. */
export async function writeReport(folder: string, report: Report): Promise<void> {
  const { chartOf, pngOf } = await import('./chart')
  const sections = report.sections.map((section) => ({
    ...section,
    tables: section.tables.filter(({ rows }) => rows.length > 0),
  }))
  const charts = new Map(sections.flatMap(({ tables }) => tables.map((table) => [table, chartOf(table)])))
  writeFileSync(join(folder, 'report.html'), htmlOf({ ...report, sections }, charts))

  const taken = new Set<string>()
  /** A name may come from the user's data, and two may differ only in what a file's name cannot hold. */
  function stemOf(part: string, name: string): string {
    mkdirSync(join(folder, part), { recursive: true })
    const plain = join(folder, part, name.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, LONGEST_NAME))
    let stem = plain
    for (let copy = 2; taken.has(stem.toLowerCase()); copy++) stem = `${plain}-${copy}`
    taken.add(stem.toLowerCase())
    return stem
  }

  for (const { name, source, paragraphs = [], tables } of sections) {
    if (paragraphs.length > 0) {
      const stem = stemOf('text', name)
      writeFileSync(`${stem}.txt`, `${paragraphs.join('\n\n')}\n`)
      writeFileSync(`${stem}.tex`, `${paragraphs.map(escapeLatex).join('\n\n')}\n`)
    }
    for (const table of tables) {
      const stem = stemOf('tables', table.name)
      for (const extension of ['csv', 'xlsx', 'tex'])
        await saveTable(`${stem}.${extension}`, { ...table, name: basename(stem) }, source)
    }
  }
  await Promise.all(
    Array.from(charts, async ([{ name }, chart]) => {
      if (chart === undefined) return
      const stem = stemOf('charts', name)
      writeFileSync(`${stem}.svg`, chart)
      writeFileSync(`${stem}.png`, await pngOf(chart))
    }),
  )
}

const STYLE = `
body { font: 15px/1.6 system-ui, sans-serif; color: #212529; background: white; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin: 2.6rem 0 .4rem } h3 { margin: 2.2rem 0 0; font-size: 1.15rem }
p, small { color: #565e66 } p { margin: .2rem 0 .8rem } small { display: block; white-space: nowrap }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #dee2e6; text-align: right; vertical-align: top }
th { border-bottom: 2px solid #212529 } .text { text-align: left }
svg { display: block; max-width: 100%; height: auto; margin-bottom: .8rem } pre { font: inherit; white-space: pre-wrap }`

function tableHtml(table: ReportTable, chart = '', heading = ''): string {
  const isText = table.columns.map((_, column) => isTextColumn(table, column))
  const row = (tag: string, cells: ReturnType<typeof readable>[]) => {
    const tagged = cells.map(({ text, interval }, column) => {
      const content = escapeMarkup(text) + (interval ? `<small>${interval}</small>` : '')
      return `<${tag}${isText[column] ? ' class="text"' : ''}>${content}</${tag}>`
    })
    return `<tr>${tagged.join('')}</tr>`
  }
  return `${heading}
<p>${escapeMarkup(table.note)}</p>
${chart}
<table><thead>${row('th', table.columns.map(readable))}</thead><tbody>
${readableRows(table)
  .map((cells) => row('td', cells))
  .join('\n')}
</tbody></table>`
}

type Charts = ReadonlyMap<ReportTable, string | undefined>

const sectionHtml = ({ title, paragraphs = [], tables, appendices = [] }: ReportSection, charts: Charts) =>
  [
    `<h2>${escapeMarkup(title)}</h2>`,
    ...paragraphs.map((text) => `<p>${escapeMarkup(text)}</p>`),
    ...tables.map((table) =>
      tableHtml(
        table,
        charts.get(table),
        table.title === title ? '' : `<h3>${escapeMarkup(table.title)}</h3>`,
      ),
    ),
    ...appendices.map(
      (each) => `<h3>${escapeMarkup(each.title)}</h3>\n<pre>${escapeMarkup(each.text)}</pre>`,
    ),
  ].join('\n')

/** One file, with no script and nothing to fetch. */
const htmlOf = ({ language, title, sections }: Report, charts: Charts) => `<!doctype html>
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
${sections.map((section) => sectionHtml(section, charts)).join('\n')}
</body>
</html>
`
