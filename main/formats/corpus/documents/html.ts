import { Parser } from 'htmlparser2'
import { type DocumentLine, HAS_FULL_STOP } from '../../../engine/text/running-text'
import { UserError } from '../../../engine/user-error'
import { countLineEnds } from '../../text/stream'

const names = (list: string) => new Set(list.split(' '))
const UNREAD = names('title script style noscript template svg math select textarea iframe rt rp rtc del')
const BLOCKS = names(
  'address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul',
)
/** The mark of a footnote, which would stand between a noun and its particle. */
const NOTE_MARK = /^\s*(?:\[[^\]]*\]|[*※注（(]*\d+[)）]?)\s*$/
/** The parser's time grows with the square of the depth. */
const MAX_DEPTH = 5000

const tooDeep = () =>
  new UserError(
    `its elements are nested more than ${MAX_DEPTH} deep`,
    `要素の入れ子が上限の ${MAX_DEPTH} 段を超えています`,
  )

/** The text that a browser shows, less ruby and listings of code. A blank line follows a paragraph, and two any other block. */
export function linesOfHtml(html: string, firstLine = 1): DocumentLine[] {
  const lines: DocumentLine[] = []
  /** The source's lines since the last break that a browser shows. */
  let pieces: DocumentLine[] = []
  let [line, counted] = [firstLine, 0]
  let [depth, unreadFrom, preformatted] = [0, Infinity, 0]
  let superscript: { piece: DocumentLine; from: number } | undefined

  function endLine(): boolean {
    const written = pieces.filter(({ text }) => text.trim() !== '')
    // Lines with no 。 among them are more likely a list than a wrapped paragraph.
    const isWrapped = preformatted === 0 && written.some(({ text }) => HAS_FULL_STOP.test(text))
    for (const [index, piece] of written.entries()) {
      const text = piece.text.replace(/[ \t\f\u00a0]+/g, ' ').replace(/^ | $/g, '')
      lines.push({ text, line: piece.line, carriesOn: isWrapped && index > 0 })
    }
    pieces = []
    return written.length > 0
  }
  const addBlank = () => lines.push({ text: '', line })
  function endBlock(name: string): void {
    if (endLine()) addBlank()
    if (name !== 'p' && name !== 'div' && lines.at(-2)?.text) addBlank()
  }

  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_DEPTH) throw tooDeep()
        if (depth > unreadFrom) return
        const isHidden = 'hidden' in attributes || /display:\s*none/.test(attributes.style ?? '')
        const isNoteMark = attributes.role === 'doc-noteref'
        if (UNREAD.has(name) || isHidden || isNoteMark || (name === 'code' && preformatted > 0))
          unreadFrom = depth
        else if (name === 'br' && !endLine()) addBlank()
        else if (BLOCKS.has(name)) endBlock(name)
        if (name === 'pre' && depth < unreadFrom) preformatted++
        const piece = pieces.at(-1)
        if (name === 'sup') superscript = piece && { piece, from: piece.text.length }
      },
      ontext(text) {
        if (depth >= unreadFrom) return
        line += countLineEnds(html.slice(counted, parser.startIndex))
        counted = parser.startIndex
        for (const [index, part] of text.split('\n').entries()) {
          if (index > 0 || pieces.length === 0) pieces.push({ text: '', line: line + index })
          pieces.at(-1)!.text += part
        }
      },
      onclosetag(name) {
        if (depth === unreadFrom) unreadFrom = Infinity
        else if (depth < unreadFrom) {
          if (BLOCKS.has(name)) endBlock(name)
          if (name === 'pre') preformatted--
          if (name === 'sup' && superscript) {
            const { piece, from } = superscript
            // After a letter or a digit it is an exponent.
            if (NOTE_MARK.test(piece.text.slice(from)) && !/\w/.test(piece.text[from - 1] ?? ''))
              piece.text = piece.text.slice(0, from)
          }
        }
        depth--
      },
    },
    { recognizeSelfClosing: true },
  )
  parser.end(html)
  endLine()
  return lines
}

/** For a fragment that has to stay on one line. */
export const textOfHtml = (html: string) =>
  !/[<&]/.test(html)
    ? html
    : linesOfHtml(html)
        .flatMap(({ text }) => text || [])
        .join(' ')
