import { unzipSync } from 'fflate'
import type { DocumentLine } from '../../../engine/text/running-text'
import { UserError } from '../../../engine/user-error'
import { walk } from '../../walk-xml'
import { COMPOUND_FILE } from './detect'

const MAX_UNPACKED_MEGABYTES = 200
const TEXT_PART = /^word\/(document\d*|footnotes|endnotes)\.xml$/
/** Word also writes ruby as a field: EQ … \o\ad(\s\up 9(ちょうさ),調査). */
const RUBY_FIELD = /^\s*EQ\b.*\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)/

const notWord = () =>
  new UserError(
    'this is not a Word document (.docx), or it is damaged; if it is an archive, unpack it',
    'Word の文書 (.docx) ではないか、壊れています。圧縮ファイルであれば展開してください',
  )
const lockedOrOld = () =>
  new UserError(
    'this Office file has a password or is in the old format; save it as .docx without a password',
    'パスワード付きか、古い形式の Office ファイルです。パスワードなしの .docx で保存してください',
  )
const tooLarge = () =>
  new UserError(
    `its text unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB; split it`,
    `本文を展開すると上限の ${MAX_UNPACKED_MEGABYTES} MB を超えます。分割してください`,
  )

/** The body, then the notes. */
function partsOf(packed: Buffer): string[] {
  let unpackedBytes = 0
  const parts = unzipSync(packed, {
    filter: ({ name, originalSize }) => {
      if (!TEXT_PART.test(name)) return false
      if ((unpackedBytes += originalSize) > MAX_UNPACKED_MEGABYTES * 2 ** 20) throw tooLarge()
      return true
    },
  })
  const names = Object.keys(parts).sort()
  if (!names[0]?.startsWith('word/document')) throw notWord()
  return names.map((name) => new TextDecoder().decode(parts[name]))
}

/** The text with every tracked change accepted, and without ruby or hidden text. */
function paragraphsOf(xml: string): { text: string; standsAlone: boolean }[] {
  const paragraphs: ReturnType<typeof paragraphsOf> = []
  const path: string[] = []
  /** A text box puts paragraphs inside a paragraph. */
  const open: { text: string; standsAlone: boolean; losesItsEnd?: boolean }[] = []
  let [carried, field, isHidden, removals] = ['', '', false, 0]
  const isRemoval = (name: string) => name === 'del' || name === 'moveFrom'
  function write(text: string): void {
    if (open.length > 0 && !isHidden && removals === 0) open.at(-1)!.text += text
  }
  walk(xml, {
    open(name, attributes) {
      const [owner, parent] = [path.at(-2), path.at(-1)]
      path.push(name)
      if (isRemoval(name)) removals++
      if (name === 'p') {
        open.push({ text: carried, standsAlone: parent !== 'body' })
        carried = ''
      } else if (name === 'r') isHidden = false
      else if (name === 'vanish' && owner === 'r') isHidden = !/^(0|false|off)$/.test(attributes().val ?? '')
      else if (isRemoval(name) && owner === 'pPr') open.at(-1)!.losesItsEnd = true
      else if (name === 'numPr' || name === 'outlineLvl') open.at(-1)!.standsAlone = true
      else if (name === 'fldChar') {
        write(RUBY_FIELD.exec(field)?.[1] ?? '')
        field = ''
      } else if (parent === 'r') write({ tab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }[name] ?? '')
    },
    close(name, text) {
      path.pop()
      if (isRemoval(name)) removals--
      if (name === 't') write(text)
      else if (name === 'instrText') field += text
      else if (name === 'p') {
        const paragraph = open.pop()!
        if (paragraph.losesItsEnd) carried = paragraph.text
        else paragraphs.push(paragraph)
      }
    },
  })
  return carried ? [...paragraphs, { text: carried, standsAlone: true }] : paragraphs
}

/** A Word file has no lines, so its paragraphs are numbered. */
export function linesOfDocx(packed: Buffer): DocumentLine[] {
  if (packed.toString('latin1', 0, 4) === COMPOUND_FILE) throw lockedOrOld()
  try {
    return partsOf(packed)
      .flatMap(paragraphsOf)
      .flatMap(({ text, standsAlone }, index) =>
        `${text}${standsAlone ? '\n\n' : text ? '\n' : ''}`
          .split('\n')
          .map((each) => ({ text: each, line: index + 1 })),
      )
  } catch (error) {
    throw error instanceof UserError ? error : notWord()
  }
}
