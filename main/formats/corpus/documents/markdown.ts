import MarkdownIt from 'markdown-it'
import type { DocumentLine } from '../../../engine/text/running-text'
import { linesOfHtml } from './html'
import { withoutEmphasis } from './inline-markup'

const FRONT_MATTER = /^(---|\+\+\+)\n(?=[\w"#-]+[^\n]*[:=])[^]*?\n(?:\1|\.\.\.)(?=\n|$)/
/** Common additions to Markdown: a footnote's mark, and ruby written {漢字|かんじ}. */
const NOTE_MARK = /\[\^[^\]\s]{1,40}\]:?/g
const RUBY = /\{([^{}|\n]{1,40})\|[ぁ-ヺー|]+\}/g
/** CommonMark takes no underscore inside a word for emphasis, and to it a Japanese sentence is one word. */
const LIGHT_EMPHASIS = /(?<!\w)([*_])([^\0-\x7f]{1,80})\1(?!\w)/g

const markdown = new MarkdownIt({ html: true })

/** The text of the rendered page, without front matter and blocks of code. */
export function linesOfMarkdown(source: string): DocumentLine[] {
  const body = source
    .replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ''))
    .replace(NOTE_MARK, '')
    .replace(RUBY, '$1')
  let line = 1
  return markdown.parse(body, {}).flatMap((token, index, tokens) => {
    // A table's cell has no place of its own, and takes its row's.
    if (token.map) line = token.map[0] + 1
    if (token.type === 'html_block') return linesOfHtml(`${token.content}<hr>`, line)
    if (token.type !== 'inline') return []
    const { tag, level } = tokens[index - 1]!
    const block = tag === 'p' && level === 0 ? 'p' : 'li'
    const html = markdown.renderer.render([token], markdown.options, {})
    return linesOfHtml(`<${block}>${withoutEmphasis(html).replace(LIGHT_EMPHASIS, '$2')}</${block}>`, line)
  })
}
