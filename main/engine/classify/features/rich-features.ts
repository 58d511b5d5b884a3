// The default model's features. A feature's value says how far it is trusted before any label is seen.
import type { Thesaurus } from '../instance'
import { type AddFeature, codesOf, type Context, EDGE, type Side } from './context'
import { isContent, type Word } from './words'

const HIRAGANA = /^[ぁ-ん]*$/
const KANJI = /[\u3400-\u9fff々]/g
const SCRIPTS = [
  /[ぁ-ゟ]/,
  /[ァ-ヿ]/,
  /[\p{N}一二三四五六七八九十百千万幾何数]/u,
  /[\u3400-\u9fff々]/,
  /\p{L}/u,
  /./su,
]

const scriptOf = (character = '') => SCRIPTS.findIndex((script) => script.test(character))
/** A content word's role or a function word itself, which leaves a phrase's grammar. */
const shapeOf = (word: Word) => (isContent(word) ? word.role : word.surface)

export function richSpanFeatures(context: Context, add: AddFeature, thesaurus?: Thesaurus): void {
  const [before, after] = context.sides
  const [left = EDGE, right = EDGE] = [before.words[0], after.words[0]]
  addTarget(context, add)
  add('shapes around', `${shapeOf(left)} ${shapeOf(right)}`, 0.4)
  add('next word', right.surface, 1)
  for (const side of context.sides) {
    const addToSide: AddFeature = (template, name, value) => add(template, side.mark + name, value)
    addCharacters(side, addToSide)
    addNeighbours(context.target, side, addToSide)
    addClause(side, addToSide)
    addTopic(side, add, thesaurus)
  }
}

function addTarget({ target, margins: [head, tail] }: Context, add: AddFeature): void {
  add('constant', '', 0.6)
  add('surface', target.surface, 0.5)
  add('lemma', target.lemma + target.pos, 1.1)
  add('pos', target.pos, 0.6)
  add('tag', target.tag, 0.7)
  add('conjugation', target.conjugation, 0.5)
  add('margins', `${head > 0} ${tail > 0}`, 0.5)
  if (target.reading === '') return
  // The span's own part of the reading, unvoiced, links 金物 with 金具 and 地金 with 金.
  const hasKanaTail = tail > 0 && HIRAGANA.test(target.surface.slice(-tail))
  const voiced = hasKanaTail ? target.reading.slice(0, -tail) : target.reading
  const reading = voiced.normalize('NFD').replace(/\p{M}/gu, '')
  if (head === 0 && (tail === 0 || hasKanaTail)) add('reading', reading, 0.9)
  add('two kana', head === 0 ? reading.slice(0, 2) : reading.slice(-2), 1.9)
  add('one kana', head === 0 ? reading.slice(0, 1) : reading.slice(-1), 1.5)
}

function addCharacters({ characters: [first = '', second = ''] }: Side, add: AddFeature): void {
  const script = scriptOf(first)
  add('character', first, 0.6)
  add('second character', second, 0.9)
  add('two characters', first + second, 0.8)
  add('script', `${script}`, 0.55)
  add('two scripts', `${script} ${scriptOf(second)}`, 0.65)
}

function addNeighbours(target: Word, { words: [first = EDGE, second = EDGE] }: Side, add: AddFeature): void {
  add('neighbour', first.surface, 0.55)
  add('neighbour lemma', first.lemma, 0.55)
  add('neighbour pos', first.pos, 0.7)
  add('neighbour tag', first.tag, 0.7)
  add('neighbour role', first.role, 0.7)
  add('neighbour conjugation', first.conjugation, 1.3)
  add('second lemma', second.lemma, 0.5)
  add('second pos', second.pos, 0.6)
  add('two words', `${first.surface} ${second.lemma}`, 0.45)
  add('two pos', `${first.pos} ${second.pos}`, 0.65)
  add('two shapes', `${shapeOf(first)} ${shapeOf(second)}`, 0.5)
  add('target and neighbour', `${target.surface} ${first.surface}`, 0.5)
  add('target and pos', `${target.surface} ${first.pos}`, 0.75)
}

/** Stands in for a parse: the nearest noun and predicate, and the function words on the way to them. */
function addClause({ mark, words }: Side, add: AddFeature): void {
  const isAfter = mark === '>'
  let noun = words.findIndex(({ role }) => role === 'noun')
  // A compound's head is its last word.
  while (isAfter && noun >= 0 && words[noun + 1]?.role === 'noun') noun++
  add('noun', (words[noun] ?? EDGE).lemma, isAfter ? 0.7 : 1.2)
  add('function word', (words.find((word) => !isContent(word)) ?? EDGE).lemma, 0.6)

  const verb = words.findIndex(({ role }) => role === 'predicate')
  const { lemma } = words[verb] ?? EDGE
  add(
    'predicate',
    isAfter && lemma === 'する' ? (words[verb - 1] ?? EDGE).lemma + lemma : lemma,
    isAfter ? 0.8 : 0.4,
  )
  add('predicate distance', `${Math.min(verb, 5)}`, 0.45)
  for (const [at, word] of words.slice(0, 12).entries()) {
    if (isContent(word)) continue
    if (at < 6) add('near function word', word.lemma, 0.7 / Math.sqrt(at + 1))
    if (verb < 0 || at < verb) add('in clause', word.surface + word.pos, isAfter ? 0.6 : 0.8)
  }
  for (let at = verb + 1; isAfter && verb >= 0 && at <= verb + 3 && words[at]?.role === 'function'; at++) {
    add('auxiliary', words[at]!.lemma, 0.5)
  }
}

/** Content words, fading with distance. */
function addTopic({ mark, words }: Side, add: AddFeature, thesaurus?: Thesaurus): void {
  const content = words.filter(isContent).slice(0, 20)
  for (const [at, word] of content.entries()) {
    const nearness = 1 / Math.sqrt(at + 1)
    add('topic', word.lemma, 0.5 * nearness)
    if (at < 3) add('near topic', mark + word.lemma, 0.6 / (at + 1))
    if (at < 4) for (const kanji of word.lemma.match(KANJI) ?? []) add('kanji', kanji, 0.7 * nearness)
  }
  const nearest = content[0] ?? EDGE
  add('initial', mark + nearest.lemma.slice(0, 1), 0.5)
  const codes = codesOf(nearest, thesaurus, [3, 4, 5])
  for (const code of codes) add('code', mark + code, 1 / Math.sqrt(codes.length))
}

/** Pairs are taken from this many first words only, which bounds the memory that long texts need. */
const PAIRED_WORDS = 80

/** A whole text's words, pairs of words and kanji. */
export function richTextFeatures(words: Word[], add: AddFeature, thesaurus?: Thesaurus): void {
  add('constant', '', 2)
  for (const [at, word] of words.entries()) {
    add('word', word.lemma)
    if (at >= PAIRED_WORDS) continue
    add('pair', `${(words[at - 1] ?? EDGE).surface} ${word.surface}`, 0.6)
    if (!isContent(word)) continue
    for (const kanji of word.lemma.match(KANJI) ?? []) add('kanji', kanji, 0.6)
    const codes = codesOf(word, thesaurus, [4, 5])
    for (const code of codes) add('code', code, 0.5 / Math.sqrt(codes.length))
  }
}
