import { isAscii } from 'node:buffer'
import { UserError } from '../../engine/user-error'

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
const JIS_ESCAPE = '\x1b$'

/** True where the bytes read the same in every encoding, and so say nothing about which one it is. */
export const isPlainAscii = (bytes: Buffer) =>
  isAscii(bytes) && !bytes.includes(0) && !bytes.includes(JIS_ESCAPE)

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
export async function detectEncoding(bytes: Buffer): Promise<string> {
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
function decodedStart(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true })
  } catch {
    return undefined
  }
}

/** The text before the first invalid byte, found by bisection because `TextDecoder` does not say where. */
export function textBeforeFault(bytes: Uint8Array, encoding: string): string {
  let [valid, invalid] = [0, bytes.length + 1]
  while (invalid - valid > 1) {
    const middle = (valid + invalid) >>> 1
    if (decodedStart(bytes.subarray(0, middle), encoding) === undefined) invalid = middle
    else valid = middle
  }
  return decodedStart(bytes.subarray(0, valid), encoding)!
}
