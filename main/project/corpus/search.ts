import { foldText } from '../../engine/text/folding'
import type { Project } from '../project'
import type { Example } from './candidates'
import { BLOCK_SIZE, readSentences } from './sentences'
import { LIVE_SOURCES } from './sources'
import { consistently } from './stored'

const LIVE_BLOCKS = `corpus_sentences WHERE source IN (SELECT id FROM ${LIVE_SOURCES})`

/** Each full-width character's half-width spelling, or the reverse: ガ → ｶﾞ, A → Ａ. */
const OTHER_WIDTH = new Map<string, string>()
for (let code = 0xff01; code <= 0xff9f; code++) {
  for (const mark of ['', 'ﾞ', 'ﾟ']) {
    const variant = String.fromCharCode(code) + mark
    if (variant.normalize('NFKC').length === 1) OTHER_WIDTH.set(variant.normalize('NFKC'), variant)
  }
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Sentences are stored as written, so the pattern allows each way to write each character. */
function patternFor(query: string): RegExp {
  const parts = Array.from(foldText(query), (character) => {
    const plain = character.normalize('NFKC')
    const spellings = new Set([character, plain, plain.normalize('NFD'), OTHER_WIDTH.get(plain) ?? plain])
    return `(?:${[...spellings].map(escaped).join('|')})`
  })
  return new RegExp(
    `${parts.join('[\\ufe00-\\ufe0f]?(?:\\udb40[\\udd00-\\uddef])?')}(?![\\u3099\\u309aﾞﾟ])`,
    'g',
  )
}

export const storedSentenceCount = (project: Project) => project.count(`SELECT sum(kept) FROM ${LIVE_BLOCKS}`)

/** Calls `take` with the place in its block of each sentence that matches. */
function searchBlock(text: string, pattern: RegExp, take: (place: () => number) => void): void {
  pattern.lastIndex = 0
  while (pattern.test(text)) {
    const at = pattern.lastIndex
    take(() => text.slice(0, at).split('\n').length - 1)
    const end = text.indexOf('\n', at)
    if (end < 0) return
    pattern.lastIndex = end
  }
}

/** Every stored sentence that has the text, in the order of the sources. `total` counts them all. */
export function searchSentences(
  project: Project,
  query: string,
  { offset = 0, limit = Infinity } = {},
): { total: number; rows: Example[] } {
  const sought = query.trim().replaceAll('\n', '')
  if (foldText(sought) === '') return { total: 0, rows: [] }
  const pattern = patternFor(sought)
  return consistently(project, () => {
    const ids: number[] = []
    let total = 0
    for (const { id, text } of project.iterate<{ id: number; text: Buffer }>(
      `SELECT id, text FROM ${LIVE_BLOCKS}`,
    )) {
      searchBlock(text.toString('utf16le'), pattern, (place) => {
        if (total++ >= offset && ids.length < limit) ids.push(id * BLOCK_SIZE + place())
      })
    }
    const rows = Array.from(readSentences(project, ids).values(), (sentence) => {
      pattern.lastIndex = 0
      const { 0: found, index } = pattern.exec(sentence.text)!
      const start = Array.from(sentence.text.slice(0, index)).length
      return { ...sentence, start, end: start + Array.from(found).length }
    })
    return { total, rows }
  })
}
