// Whether two texts differ only by light edits. Lengths and costs are in units of one kanji, which says about as
// much as one and a half hiragana, or two and a half letters.

/** Stands around a span, so that two spans of one sentence are not taken for copies. No edit may touch it. */
export const SPAN_MARK = '\0'
/** Stands between the two texts of a pair. */
export const PAIR_MARK = '\x01'
const IGNORED = /[\s\p{P}\p{Default_Ignorable_Code_Point}]+/gu

/** The text without its spacing, punctuation, width and case. A text of nothing else keeps its punctuation. */
export function lettersOf(text: string): string {
  const folded = text.normalize('NFKC').toLowerCase()
  return folded.replace(IGNORED, '') || folded.trim()
}

const FIRST_WIDE_CODE = 0x2e80
const isHiragana = (code: number) => code >= 0x3041 && code <= 0x3096
export const unitsOfCode = (code: number) => (code < FIRST_WIDE_CODE ? 0.4 : isHiragana(code) ? 0.7 : 1)

export function unitsOf(text: string): number {
  let units = 0
  for (let at = 0; at < text.length; at++) units += unitsOfCode(text.charCodeAt(at))
  return units
}

/** A stem with its ending, of up to `WORD_UNITS`, is taken for one word. Changing it costs no more than `WORD_COST`. */
const ONE_WORD = /^(?:[ァ-ー]*|[^ぁ-ー]*)[ぁ-ゖ]*$/
const WORD_UNITS = 5
const WORD_COST = 2
/** A one-character slip costs this share of the character. */
const TYPO_SHARE = 0.75
/** Sentences from one template differ in their figures, which a copy seldom does. */
const NUMBER_COST = 7
const DIGIT_COST = 1
/** What is added before or after the text costs half its length, and less as far as it may be a tag such as "RT @name:". */
const TAG_UNITS = 6
const marginCost = (units: number) => 0.5 * units - 0.3 * Math.min(units, TAG_UNITS)
/** Texts are back in step once this much of them agrees. */
const ANCHOR_UNITS = 2.3
/** In characters: the longest replacement that is looked for, and what must agree after a longer insertion. */
const REACH = 24
const LONG_ANCHOR = 12

/** What the edits of a text may cost. Sentences get the smallest share, because they are what templates make. */
const allowanceFor = (units: number) =>
  Math.min(0.22 * units, Math.max(2.2 + 0.08 * units, 0.22 * units - 20))

/** Whether light edits could turn the shorter length into the longer. */
export const areCloseInLength = (a: number, b: number) =>
  marginCost(Math.abs(a - b)) <= allowanceFor(Math.min(a, b))

const NUMERALS = /[\d〇一二三四五六七八九十百千]/g
const distances = new Int32Array(REACH + 1)

/** Levenshtein's, with a swap of two neighbours counted once. Longer stretches are taken to share nothing. */
function editDistance(a: string, b: string): number {
  if (a === '' || b === '' || a.length > REACH || b.length > REACH) return Math.max(a.length, b.length)
  if (a.length === 2 && b === a[1]! + a[0]!) return 1
  for (let j = 0; j <= b.length; j++) distances[j] = j
  for (let i = 0; i < a.length; i++) {
    let diagonal = distances[0]!++
    const code = a.charCodeAt(i)
    for (let j = 0; j < b.length; j++) {
      const above = distances[j + 1]!
      distances[j + 1] = Math.min(diagonal + (code === b.charCodeAt(j) ? 0 : 1), above + 1, distances[j]! + 1)
      diagonal = above
    }
  }
  return distances[b.length]!
}

export const isSlip = (a: string, b: string) => editDistance(a, b) === 1

const numeralsOf = (text: string) => text.match(NUMERALS)?.sort().join('') ?? ''

interface Edits {
  cost: number
  /** How much was inserted, deleted or replaced. */
  changed: number
}

/** Adds the edit that turns a stretch of the shorter text into one of the longer. */
function addEdit(edits: Edits, a: string, b: string, isAtMargin: boolean): void {
  const longer = a.length > b.length ? a : b
  if (longer === '') return
  const [units, distance] = [unitsOf(longer), editDistance(a, b)]
  const changed = (units * distance) / longer.length
  const isOneWord = changed > WORD_COST && ONE_WORD.test(a) && ONE_WORD.test(b)
  let cost = isOneWord ? Math.min(changed, WORD_COST + Math.max(0, units - WORD_UNITS) / 2) : changed
  if (distance === 1) cost *= TYPO_SHARE
  if (isAtMargin && a === '') cost = Math.min(cost, marginCost(units))
  const [before, after] = [numeralsOf(a), numeralsOf(b)]
  if (before !== after) cost += before && after ? NUMBER_COST : isAtMargin ? 0 : DIGIT_COST
  edits.cost += a.includes(SPAN_MARK) || b.includes(SPAN_MARK) ? Infinity : cost
  edits.changed += changed
}

function isAnchor(a: string, i: number, b: string, j: number): boolean {
  for (let units = 0; units < ANCHOR_UNITS; units += unitsOfCode(a.charCodeAt(i++)), j++) {
    if (i === a.length || j === b.length) return i === a.length && j === b.length
    if (a.charCodeAt(i) !== b.charCodeAt(j)) return false
  }
  return true
}

/** The nearest places after `i` and `j` where the texts agree again, or else their ends. */
function nextAnchor(a: string, i: number, b: string, j: number): [number, number] {
  for (let skipped = 1; skipped <= REACH; skipped++) {
    const most = Math.min(skipped, a.length - i)
    for (let inA = Math.max(0, skipped - (b.length - j)); inA <= most; inA++)
      if (isAnchor(a, i + inA, b, j + skipped - inA)) return [i + inA, j + skipped - inA]
  }
  // A sentence was added, dropped or replaced. Probes go twice as far each time.
  for (let past = 0; past + LONG_ANCHOR <= Math.max(a.length - i, b.length - j); past = 2 * past + 4) {
    const find = (from: string, start: number, within: string, first: number) =>
      start + LONG_ANCHOR > from.length ? -1 : within.indexOf(from.slice(start, start + LONG_ANCHOR), first)
    const [inB, inA] = [find(a, i + past, b, j), find(b, j + past, a, i)]
    if (inB >= 0 && (inA < 0 || inB - j <= inA - i)) return [i + past, inB]
    if (inA >= 0) return [inA, j + past]
  }
  return [a.length, b.length]
}

/** How many characters two texts share at their start, and then at their end. */
export function sharedEnds(a: string, b: string): [number, number] {
  const shorter = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++
  while (head + tail < shorter && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail))
    tail++
  return [head, tail]
}

/** Walks both texts in step, which takes linear time where a full alignment of long documents would not. */
function editsInStep(a: string, b: string, start: number, allowance: number): Edits {
  const edits = { cost: 0, changed: 0 }
  for (let [i, j] = [start, start]; edits.cost <= allowance && (i < a.length || j < b.length);) {
    const [nextI, nextJ] = nextAnchor(a, i, b, j)
    const [from, to] = [a.slice(i, nextI), b.slice(j, nextJ)]
    const [, tail] = sharedEnds(from, to)
    const isAtMargin = i + j === 0 || (nextI === a.length && tail === 0)
    addEdit(edits, from.slice(0, from.length - tail), to.slice(0, to.length - tail), isAtMargin)
    for (i = nextI, j = nextJ; i < a.length && a.charCodeAt(i) === b.charCodeAt(j); j++) i++
  }
  return edits
}

const LEAST_SIMILARITY = 0.7

/**
 * For the `lettersOf` two texts, the share of the longer that no edit touches, or 0 if the edits are not light.
 * `a` is the shorter, and `units` its length.
 */
export function copySimilarity(a: string, b: string, units: number): number {
  if (!a.includes(PAIR_MARK) && !b.includes(PAIR_MARK)) return textSimilarity(a, b, units)
  // Each text of a pair is judged alone, or a long premise would make up for another hypothesis.
  const [own, others] = [a.split(PAIR_MARK), b.split(PAIR_MARK)]
  const similarities = [0, 1].map((at) => {
    const pair = [own[at] ?? '', others[at] ?? ''].sort((x, y) => unitsOf(x) - unitsOf(y)) as [string, string]
    return own[at] === others[at] ? 1 : textSimilarity(...pair, unitsOf(pair[0]))
  })
  return Math.min(...similarities)
}

function textSimilarity(a: string, b: string, units: number): number {
  const allowance = allowanceFor(units)
  const [head, tail] = sharedEnds(a, b)
  let edits = editsInStep(a, b, head, allowance)
  const longest = Math.max(a.length, b.length)
  if (edits.cost > allowance && longest - head - tail <= REACH) {
    // A chance agreement inside one changed word can throw the walk out of step.
    edits = { cost: 0, changed: 0 }
    addEdit(edits, a.slice(head, a.length - tail), b.slice(head, b.length - tail), head * tail === 0)
  }
  if (edits.cost > allowance) return 0
  const similarity = 1 - edits.changed / unitsOf(b)
  return similarity >= LEAST_SIMILARITY ? similarity : 0
}
