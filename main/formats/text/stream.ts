import { isAscii, isUtf8, transcode } from 'node:buffer'
import { UserError } from '../../engine/user-error'
import { type ByteStream, openBytes, PIECE_BYTES } from './bytes'

const DETECTED = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'Shift_JIS', 'EUC-JP', 'ISO-2022-JP']
/** Names that Python and Windows users know, which `TextDecoder` does not. */
const ALIASES: Record<string, string> = {
  cp932: 'shift_jis',
  eucjp: 'euc-jp',
  euc_jp: 'euc-jp',
  utf_8: 'utf-8',
  'utf-8-sig': 'utf-8',
  utf16: 'utf-16',
}
const SAMPLE_BYTES = 1024
/** chardet gives UTF-16 ten points for each NUL it sees, so a stray one must not be enough. */
const SURE_OF_UTF16 = 40
/** No other encoding spells this much hiragana in valid UTF-8 by chance, so chardet need not be asked. */
const SOME_HIRAGANA = /^(?:[^ぁ-ん]*[ぁ-ん]){4}/
const JIS_ESCAPE = '\x1b$'

/** True where the bytes read the same in every encoding, and so say nothing about which one it is. */
const isPlainAscii = (bytes: Buffer) => isAscii(bytes) && !bytes.includes(0) && !bytes.includes(JIS_ESCAPE)

/** The usual spelling of an encoding that a user named. */
export function namedEncoding(label: string): string {
  try {
    const { encoding } = new TextDecoder(ALIASES[label.toLowerCase()] ?? label)
    return DETECTED.find((name) => name.toLowerCase() === encoding) ?? encoding
  } catch {
    throw new UserError(
      `unknown encoding "${label}"; use one such as ${DETECTED.join(', ')} or windows-1252`,
      `文字コード「${label}」は使えません。${DETECTED.join('、')}、windows-1252 などを指定してください`,
    )
  }
}

/** chardet's best guess among the encodings that Japanese text comes in. */
async function detectEncoding(bytes: Buffer): Promise<string> {
  if (SOME_HIRAGANA.test(decodedStart(bytes.subarray(0, SAMPLE_BYTES), 'utf-8') ?? '')) return 'UTF-8'
  const { analyse } = await import('chardet')
  const sample = sampleOf(bytes)
  const matches = analyse(sample).filter(
    ({ name, confidence }) =>
      DETECTED.includes(name) && (!name.startsWith('UTF-16') || confidence >= SURE_OF_UTF16),
  )
  const best = matches.filter(({ confidence }) => confidence === matches[0]!.confidence)
  const readable = best.filter(({ name }) => decodedStart(sample, name) !== undefined)
  if (new Set(readable.map(({ name }) => decodedStart(sample, name))).size > 1) {
    const names = readable.map(({ name }) => name)
    throw new UserError(
      `the text could be ${names.join(' or ')}; name its encoding (--encoding)`,
      `文字コードが ${names.join(' と ')} のどちらか判別できません。文字コードを指定してください`,
    )
  }
  return (readable[0] ?? best[0])?.name ?? 'UTF-8'
}

/** Long runs of ASCII are cut so that the sample reaches the bytes that tell encodings apart. */
function sampleOf(bytes: Buffer): Buffer {
  const telling = bytes.toString('latin1').replace(/([\t-\r -~]{4})[\t-\r -~]+/g, '$1')
  // chardet weighs no evidence from ten characters or fewer, so a short sample is repeated.
  return Buffer.alloc(SAMPLE_BYTES, `${telling.slice(0, SAMPLE_BYTES)}\n\n`, 'latin1')
}

/** The text of bytes that may stop in mid-character; undefined if they are not valid. */
export function decodedStart(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true })
  } catch {
    return undefined
  }
}

/** The text before the first invalid byte, found by bisection because `TextDecoder` does not say where. */
function textBeforeFault(bytes: Uint8Array, encoding: string): string {
  let [valid, invalid] = [0, bytes.length + 1]
  while (invalid - valid > 1) {
    const middle = (valid + invalid) >>> 1
    if (decodedStart(bytes.subarray(0, middle), encoding) === undefined) invalid = middle
    else valid = middle
  }
  return decodedStart(bytes.subarray(0, valid), encoding)!
}

const MAX_LINE_MEGABYTES = 256

export interface TextOptions {
  /** Overrides detection. */
  encoding?: string
}

/** About 256 KB of whole lines, with their line ends as written and without byte order marks. */
export interface TextChunk {
  text: string
  /** Counted from 1. LF, CRLF and CR each end a line. */
  firstLine: number
  /** Whether the text began with one, before it was taken out. */
  hasByteOrderMark?: boolean
}

/** Opens a file or stdin (`-`), plain or gzipped. Every fault is a `UserError` that names the file. */
export const openText = (input: string | ByteStream, options: TextOptions = {}) =>
  new TextStream(typeof input === 'string' ? openBytes(input) : input, options)

/** It can be iterated once; leaving the loop early closes the file. */
class TextStream implements AsyncIterable<TextChunk> {
  private chosenEncoding: string | undefined
  private nextLine = 1

  constructor(
    private readonly bytes: ByteStream,
    { encoding }: TextOptions,
  ) {
    this.chosenEncoding = encoding ? namedEncoding(encoding) : undefined
  }

  get name(): string {
    return this.bytes.name
  }

  /** "ASCII" until a chunk holds anything else. */
  get encoding(): string {
    return this.chosenEncoding ?? 'ASCII'
  }

  get fractionRead(): number | undefined {
    return this.bytes.fractionRead
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<TextChunk> {
    let pieces: Buffer[] = []
    let length = 0
    let enough = PIECE_BYTES
    for await (const piece of this.bytes) {
      pieces.push(piece)
      length += piece.length
      if (length < enough) continue
      const held = Buffer.concat(pieces)
      await this.chooseEncoding(held)
      const end = endOfLastLine(held, this.encoding)
      if (end > 0) yield this.decode(held.subarray(0, end))
      pieces = [held.subarray(end)]
      length -= end
      if (length > MAX_LINE_MEGABYTES * 2 ** 20) throw lineTooLong().at(this.name, this.nextLine)
      // Doubling keeps the copying linear when one line spans many pieces.
      enough = Math.min(Math.max(PIECE_BYTES, 2 * length), MAX_LINE_MEGABYTES * 2 ** 20)
    }
    const rest = Buffer.concat(pieces)
    await this.chooseEncoding(rest)
    if (rest.length > 0) yield this.decode(rest)
  }

  private async chooseEncoding(bytes: Buffer): Promise<void> {
    if (this.chosenEncoding !== undefined || isPlainAscii(bytes)) return
    this.chosenEncoding = await detectEncoding(bytes).catch((error: unknown) => {
      throw error instanceof UserError ? error.at(this.name) : error
    })
  }

  private decode(bytes: Buffer): TextChunk {
    const firstLine = this.nextLine
    let text: string
    try {
      text = this.chosenEncoding ? decodeStrictly(bytes, this.chosenEncoding) : bytes.toString('latin1')
    } catch {
      const line = firstLine + countLineEnds(textBeforeFault(bytes, this.encoding))
      throw undecodable(this.encoding).at(this.name, line)
    }
    this.nextLine += countLineEnds(text)
    // Files joined with `cat` have a byte order mark wherever one of them began.
    const hasByteOrderMark = text[0] === '\ufeff'
    return {
      text: text.includes('\ufeff') ? text.replace(/^\ufeff+/gm, '') : text,
      firstLine,
      hasByteOrderMark,
    }
  }
}

function decodeStrictly(bytes: Buffer, encoding: string): string {
  // Four times as fast as TextDecoder on Japanese.
  if (encoding === 'UTF-8' && isUtf8(bytes)) return transcode(bytes, 'utf8', 'utf16le').toString('utf16le')
  return new TextDecoder(encoding, { fatal: true }).decode(bytes)
}

/** A byte offset; 0 if no line ends. A final CR does not count, as its LF may be still to come. */
function endOfLastLine(bytes: Buffer, encoding: string): number {
  const isWide = encoding.startsWith('UTF-16')
  const units = isWide ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1) : bytes
  const shift = encoding === 'UTF-16BE' ? 8 : 0
  const lastFeed = units.lastIndexOf(0x0a << shift)
  const last = lastFeed >= 0 ? lastFeed : units.lastIndexOf(0x0d << shift, -2)
  return (last + 1) * units.BYTES_PER_ELEMENT
}

export function countLineEnds(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1))
    if (text[at + 1] !== '\n') count++
  return count
}

const lineTooLong = () =>
  new UserError(
    `a line is longer than the limit of ${MAX_LINE_MEGABYTES} MB`,
    `1 行の長さが上限の ${MAX_LINE_MEGABYTES} MB を超えています`,
  )

const undecodable = (encoding: string) =>
  new UserError(
    `this is not valid ${encoding} text; if the file is in another encoding, name it (--encoding)`,
    `${encoding} のテキストとして読めません。別の文字コードのファイルなら、その文字コードを指定してください`,
  )
