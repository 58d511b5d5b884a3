/** Longer runs without a sentence end are cut, so that nothing downstream meets a huge "sentence". */
export const MAX_SENTENCE_LENGTH = 2000

const ENDS = /[。｡！？]/g
/** For text with no 。. Western marks count only after Japanese, so "3.5" and "Yahoo! News" stay whole. */
const WESTERN_ENDS = /[｡！？]|[．.](?<=[ぁ-ゟ」）].)(?![．.])|[!?](?<=[ぁ-ゟ][!?])(?=[!?]*\s)/g
const MAYBE_END = /[。｡！？．.!?]/
/** What still belongs to a sentence after its end mark. */
const TRAIL = /[。｡！？!?」』）｣]*/y
/** After ！ or ？, these show that the sentence goes on: 本当？と聞いた. */
const GOES_ON = /と[、い言思聞考]|って|[を、]/y
const BRACKETS = /[「『（(［【〈《〔｢“」』）)］】〉》〕｣”]/g
const OPENING = '「『（(［【〈《〔｢“'
const CLOSING = '」』）)］】〉》〕｣”'
/** Rules, page numbers and the item numbers of statutes have none. */
const LETTER = /[^\P{L}一二三四五六七八九十]/u

/** Receives a sentence and the offset, in UTF-16 units, at which it starts. */
export type TakeSentence = (text: string, offset: number) => void

/** Splits a passage at 。！？ outside brackets. Sentences are slices of it, without outer spaces. */
export function splitSentences(passage: string, take: TakeSentence): void {
  const firstMark = passage.search(MAYBE_END)
  let start = 0
  if (firstMark >= 0 && firstMark < passage.length - 1) {
    for (const end of sentenceEnds(passage)) {
      takeInPieces(passage, start, end, take)
      start = end
    }
  }
  takeInPieces(passage, start, passage.length, take)
}

/** Takes a text that is known to be one sentence, cutting it only if it is over the limit. */
export const cutToLength = (text: string, take: TakeSentence) => takeInPieces(text, 0, text.length, take)

export function sentencesOf(passage: string): string[] {
  const sentences: string[] = []
  splitSentences(passage, (text) => sentences.push(text))
  return sentences
}

function sentenceEnds(passage: string): number[] {
  const quoted = bracketedSpans(passage)
  const ends: number[] = []
  const marks = passage.includes('。') ? ENDS : WESTERN_ENDS
  let next = 0
  marks.lastIndex = 0
  for (let match = marks.exec(passage); match; match = marks.exec(passage)) {
    while (next < quoted.length && quoted[next]!.end < match.index) next++
    if (next < quoted.length && quoted[next]!.start < match.index) continue
    TRAIL.lastIndex = marks.lastIndex
    TRAIL.test(passage)
    marks.lastIndex = GOES_ON.lastIndex = TRAIL.lastIndex
    if (!'！？'.includes(match[0]) || !GOES_ON.test(passage)) ends.push(marks.lastIndex)
  }
  return ends
}

/** The outermost pairs, in order. A bracket with no partner within a sentence's length holds nothing. */
function bracketedSpans(passage: string): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = []
  const open: number[][] = Array.from(OPENING, () => [])
  for (const { 0: bracket, index } of passage.matchAll(BRACKETS)) {
    // The two widths of round bracket are often paired with each other.
    const same = bracket === '(' ? '（' : bracket === ')' ? '）' : bracket
    open[OPENING.indexOf(same)]?.push(index)
    const start = open[CLOSING.indexOf(same)]?.pop()
    if (start === undefined || index - start > MAX_SENTENCE_LENGTH) continue
    while (spans.length > 0 && spans.at(-1)!.start > start) spans.pop()
    spans.push({ start, end: index })
  }
  return spans
}

function takeInPieces(passage: string, from: number, end: number, take: TakeSentence): void {
  for (let start = from; start < end;) {
    const stop = end - start > MAX_SENTENCE_LENGTH ? bestCut(passage, start) : end
    const piece = passage.slice(start, stop).trimStart()
    if (LETTER.test(piece)) take(piece.trimEnd(), stop - piece.length)
    start = stop
  }
}

function bestCut(passage: string, start: number): number {
  const window = passage.slice(start, start + MAX_SENTENCE_LENGTH)
  for (const mark of '。、， ') {
    const at = window.lastIndexOf(mark)
    if (at > MAX_SENTENCE_LENGTH / 2) return start + at + 1
  }
  return start + window.length - (/[\ud800-\udbff]$/.test(window) ? 1 : 0)
}
