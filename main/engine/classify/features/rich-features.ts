// The default model's features of a span. A feature's value says how far it is trusted before any label is seen.
import type { Thesaurus } from '../instance'
import { type AddFeature, codesOf, type SpanContext, type ContextSide, wordAt } from './context'
import { isContent, type Word } from './words'

const HIRAGANA = /^[ぁ-ん]*$/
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

export function richSpanFeatures(context: SpanContext, add: AddFeature, thesaurus?: Thesaurus): void {
  const [before, after] = context.sides
  const right = wordAt(after.words, 0)
  addTarget(context, add)
  add('shapes around', `${shapeOf(wordAt(before.words, 0))} ${shapeOf(right)}`, 0.4)
  add('next word', right.surface, 1)
  for (const side of context.sides) {
    const addToSide: AddFeature = (template, name, value) => add(template, name, value, side.direction)
    addCharacters(side, addToSide)
    addNeighbours(context.target, side, addToSide)
    addClause(side, addToSide)
    addTopic(side, add, thesaurus)
  }
}

function addTarget({ target, margins: [head, tail] }: SpanContext, add: AddFeature): void {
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

function addCharacters({ characters: [first = '', second = ''] }: ContextSide, add: AddFeature): void {
  const script = scriptOf(first)
  add('character', first, 0.6)
  add('second character', second, 0.9)
  add('two characters', first + second, 0.8)
  add('script', `${script}`, 0.55)
  add('two scripts', `${script} ${scriptOf(second)}`, 0.65)
}

function addNeighbours(target: Word, { words }: ContextSide, add: AddFeature): void {
  const first = wordAt(words, 0)
  const second = wordAt(words, 1)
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
function addClause({ direction, words }: ContextSide, add: AddFeature): void {
  const isAfter = direction > 0
  let noun = words.findIndex(({ role }) => role === 'noun')
  // A compound's head is its last word.
  while (isAfter && noun >= 0 && wordAt(words, noun + 1).role === 'noun') noun++
  add('noun', wordAt(words, noun).lemma, isAfter ? 0.7 : 1.2)
  add(
    'function word',
    wordAt(
      words,
      words.findIndex((word) => !isContent(word)),
    ).lemma,
    0.6,
  )

  const verb = words.findIndex(({ role }) => role === 'predicate')
  const { lemma } = wordAt(words, verb)
  const predicate = isAfter && lemma === 'する' ? wordAt(words, verb - 1).lemma + lemma : lemma
  add('predicate', predicate, isAfter ? 0.8 : 0.4)
  add('predicate distance', `${Math.min(verb + 1, 6)}`, 0.45)
  for (let at = 0; at < Math.min(words.length, 12); at++) {
    const word = words[at]!
    if (isContent(word)) continue
    if (at < 6) add('near function word', word.lemma, 0.7 / Math.sqrt(at + 1))
    if (verb < 0 || at < verb) add('in clause', word.surface + word.tag, isAfter ? 0.6 : 0.8)
  }
  if (!isAfter || verb < 0) return
  for (let at = verb + 1; at <= verb + 3 && wordAt(words, at).role === 'function'; at++) {
    add('auxiliary', words[at]!.lemma, 0.5)
  }
}

/** Content words, fading with distance. */
function addTopic({ direction, words }: ContextSide, add: AddFeature, thesaurus?: Thesaurus): void {
  const content = words.filter(isContent)
  for (let at = 0; at < Math.min(content.length, 20); at++) {
    const word = content[at]!
    const nearness = 1 / Math.sqrt(at + 1)
    add('topic', word.lemma, 0.5 * nearness)
    if (at < 3) add('near topic', word.lemma, 0.6 / (at + 1), direction)
    if (at < 4) addKanji(word, 0.7 * nearness, add)
  }
  const nearest = wordAt(content, 0)
  add('initial', nearest.lemma.charAt(0), 0.5, direction)
  const codes = codesOf(nearest, thesaurus, [3, 4, 5])
  for (const code of codes) add('code', code, 1 / Math.sqrt(codes.length), direction)
}

/** Words that share a kanji are often related, so this is a little of a thesaurus for nothing. */
export function addKanji({ lemma }: Word, value: number, add: AddFeature): void {
  for (let at = 0; at < lemma.length; at++) {
    const unit = lemma.charCodeAt(at)
    if (unit >= 0x3400 && unit <= 0x9fff) add('kanji', unit, value)
  }
}
