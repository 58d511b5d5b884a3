import type { Project } from '../../core/project'
import { groupBy } from '../../engine/collections'
import { mayContain } from '../../engine/corpus/signature'
import { foldRadicals, foldText } from '../../engine/text/folding'
import type { Example } from './candidates'
import { consistently } from './counts'
import { LIVE_SOURCES } from './sources'
import { BLOCK_SIZE, readSentences } from './store/sentences'

/** A search stops counting this far past the page that was asked for. */
const COUNTED_AHEAD = 1000
// The + keeps SQLite from reading the blocks by source, and then having to sort them.
export const LIVE_BLOCKS = `corpus_sentences WHERE +source IN (SELECT id FROM ${LIVE_SOURCES})`

/** Each full-width character's half-width spelling, or the reverse: ガ → ｶﾞ, A → Ａ. */
const OTHER_WIDTH = new Map<string, string>()
for (let code = 0xff01; code <= 0xff9f; code++) {
  for (const mark of ['', 'ﾞ', 'ﾟ']) {
    const variant = String.fromCharCode(code) + mark
    if (variant.normalize('NFKC').length === 1) OTHER_WIDTH.set(variant.normalize('NFKC'), variant)
  }
}

/** The radicals that PDFs put for each kanji. */
const RADICALS = groupBy(
  Array.from({ length: 0x2fd6 - 0x2e80 }, (_, index) => String.fromCharCode(0x2e80 + index)),
  foldRadicals,
)

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Sentences are stored as written, so the pattern allows each way to write each character. */
function patternFor(query: string): RegExp {
  const parts = Array.from(query, (character) => {
    const compatible = character.normalize('NFKC')
    const plain = compatible.length === 1 ? compatible : character
    const spellings = new Set([character, plain, plain.normalize('NFD'), OTHER_WIDTH.get(plain) ?? plain])
    return `(?:${[...spellings, ...(RADICALS.get(plain) ?? [])].map(escaped).join('|')})`
  })
  return new RegExp(
    `${parts.join('[\\ufe00-\\ufe0f]?(?:\\udb40[\\udd00-\\uddef])?')}(?![\\u3099\\u309aﾞﾟ])`,
    'g',
  )
}

export const storedSentenceCount = (project: Project) => project.count(`SELECT sum(kept) FROM ${LIVE_BLOCKS}`)

/** The places in a block of the sentences that match. */
function* placesIn(text: string, pattern: RegExp): Generator<number> {
  let [place, end] = [0, text.indexOf('\n')]
  pattern.lastIndex = 0
  while (pattern.test(text)) {
    for (; end >= 0 && end < pattern.lastIndex; place++) end = text.indexOf('\n', end + 1)
    yield place
    if (end < 0) return
    pattern.lastIndex = end
  }
}

function matchingIds(project: Project, query: string, pattern: RegExp, enough: number): number[] {
  const ids: number[] = []
  const mayMatch = mayContain(query)
  const blocks = `SELECT id, signature FROM ${LIVE_BLOCKS} ORDER BY id`
  for (const { id, signature } of project.iterate<{ id: number; signature: Buffer }>(blocks)) {
    if (!mayMatch(signature)) continue
    const bytes = project.value<Buffer>('SELECT text FROM corpus_sentences WHERE id = ?', id)!
    for (const place of placesIn(bytes.toString('utf16le'), pattern)) {
      if (ids.push(id * BLOCK_SIZE + place) === enough) return ids
    }
  }
  return ids
}

export interface Found {
  rows: Example[]
  total: number
  /** Counting stopped at `total`; a later page counts further. */
  hasMore: boolean
}

/** A page of the stored sentences that have the text, in the order in which they were added. */
export function searchSentences(
  project: Project,
  text: string,
  { offset = 0, limit = Infinity } = {},
): Found {
  const query = foldText(text.trim().replaceAll('\n', ''))
  if (query === '') return { rows: [], total: 0, hasMore: false }
  const pattern = patternFor(query)
  const enough = offset + Math.max(COUNTED_AHEAD, 2 * limit)
  return consistently(project, () => {
    const ids = matchingIds(project, query, pattern, enough + 1)
    const rows = Array.from(
      readSentences(project, ids.slice(offset, offset + limit)).values(),
      (sentence) => {
        pattern.lastIndex = 0
        const { 0: found, index } = pattern.exec(sentence.text)!
        const start = Array.from(sentence.text.slice(0, index)).length
        return { ...sentence, start, end: start + Array.from(found).length }
      },
    )
    return { rows, total: Math.min(ids.length, enough), hasMore: ids.length > enough }
  })
}
