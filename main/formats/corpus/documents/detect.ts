// Tells the kinds of document apart, by name or by content, without loading their readers.
import { isAscii } from 'node:buffer'
import { decodedStart } from '../../text/stream'

const ZIP = 'PK\x03\x04'
/** The container of Word 97 files, and of any Word file with a password. */
export const COMPOUND_FILE = '\xd0\xcf\x11\xe0'

export function binaryFormat(path: string, start: Buffer): 'pdf' | 'docx' | undefined {
  const signature = start.toString('latin1', 0, 5)
  if (signature === '%PDF-') return 'pdf'
  if (signature.startsWith(ZIP) || signature.startsWith(COMPOUND_FILE)) return 'docx'
  return /\.(pdf|docx)(?:\.gz)?$/i.exec(path)?.[1]?.toLowerCase() as 'pdf' | 'docx' | undefined
}

const NAMES = [
  ['html', /\.[xs]?html?(\.gz)?$/i],
  ['markdown', /\.(md|mdx|markdown|[qr]md)(\.gz)?$/i],
  ['subtitles', /\.(srt|vtt|ass|ssa)(\.gz)?$/i],
] as const

const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body|meta|div|p|h[1-6]|article|section|main|table|[uo]l)[\s>]/i
const SUBTITLES_START = /^\s*(?:WEBVTT|\[Script Info\]|\d+\s*\n\s*[\d:]+[,.]\d+ *-->)/
/** A heading or front matter, a fence, a table's rule, and emphasis or a link. Plain text may have one of them. */
const MARKDOWN_SIGNS = [/^#{1,6} \S/m, /^---\n\w+:/, /^```/m, /^\|? ?:?-{3,}:? ?\|/m, /\*\*\S|\]\(\S/]

export const markupByName = (path: string) => NAMES.find(([, name]) => name.test(path))?.[0]

export function markupByContent(path: string, head: readonly string[]) {
  const start = head.join('\n').slice(0, 20_000)
  if (HTML_START.test(start)) return 'html'
  if (SUBTITLES_START.test(start)) return 'subtitles'
  // A .txt file may be a dump of any size, with a little Markdown among much else.
  if (/\.txt(\.gz)?$/i.test(path)) return undefined
  return MARKDOWN_SIGNS.filter((sign) => sign.test(start)).length > 1 ? 'markdown' : undefined
}

const DECLARATION = /<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)/i

/** The charset that a web page declares, if its bytes bear that out. A page saved again as UTF-8 often keeps its old one. */
export function declaredEncoding(start: Buffer): string | undefined {
  const opening = start.toString('latin1', 0, 4096)
  const label = /^\s*</.test(opening) ? DECLARATION.exec(opening)?.[1] : undefined
  if (label === undefined || isAscii(start) || /^utf/i.test(label)) return undefined
  const isValid = (encoding: string) => decodedStart(start, encoding) !== undefined
  return !isValid('utf-8') && isValid(label) ? label : undefined
}
