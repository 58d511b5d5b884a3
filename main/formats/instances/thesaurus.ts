import type { Thesaurus } from '../../engine/classify/instance'
import { getOrCreate } from '../../engine/collections'
import { foldText } from '../../engine/text/folding'
import { UserError } from '../../engine/user-error'
import { inputName } from '../text/bytes'
import { readLineBatches } from '../text/read'
import type { TextOptions } from '../text/stream'

/** 分類語彙表's bunruidb.txt: 15 columns, with the code in the 8th and the bare headword in the 13th. */
const WLSP = { columns: 15, code: 7, headword: 12 }
const WLSP_CODE = /^\d\.\d{4}$/
/** The headword of a record that only separates groups of words. */
const WLSP_DIVIDER = '＊'

type Entry = [word: string, codes: string[]]

function entryOf(line: string): Entry | undefined {
  const record = line.split(',')
  if (record.length >= WLSP.columns && WLSP_CODE.test(record[WLSP.code]!)) {
    return [record[WLSP.headword]!, [record[WLSP.code]!]]
  }
  const [word, ...cells] = line.replaceAll('"', '').split(line.includes('\t') ? '\t' : ',')
  const codes = cells.flatMap((cell) => cell.split(/[\s,;]+/)).filter(Boolean)
  return codes.length > 0 && codes.every((code) => /\d/.test(code)) ? [word!, codes] : undefined
}

const notAnEntry = () =>
  new UserError(
    'a thesaurus is 分類語彙表 (bunruidb.txt), or has a word, a tab and its codes on each line',
    'シソーラスは、分類語彙表（bunruidb.txt）か、各行に語・タブ・コードを並べたファイルにしてください',
  )

/** Reads 分類語彙表 in its maker's format, or lines of a word and its codes, with or without a header. */
export async function readThesaurus(path: string, options?: TextOptions): Promise<Thesaurus> {
  const thesaurus = new Map<string, string[]>()
  for await (const lines of readLineBatches(path, options)) {
    for (const { text, line } of lines) {
      if (/^[\s,]*$|^#/.test(text)) continue
      const entry = entryOf(text)
      // Whatever comes before the first entry is a title or a header.
      if (!entry && thesaurus.size > 0) throw notAnEntry().at(inputName(path), line)
      if (!entry || entry[0] === WLSP_DIVIDER) continue
      const known = getOrCreate(thesaurus, foldText(entry[0].trim()), () => [])
      for (const code of entry[1]) if (!known.includes(code)) known.push(code)
    }
  }
  if (thesaurus.size === 0) throw notAnEntry().at(inputName(path))
  return thesaurus
}
