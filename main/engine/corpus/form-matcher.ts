import { formParts, phraseOf } from '../paraphrase/forms'
import type { Chunk } from '../text/bunsetsu'
import type { Tokenizer } from '../text/tokenizer'
import type { TokenIds } from '../text/tokens'
import { Interner } from './strings'

/** Lemmas that differ only by the verb's class, by spelling or by politeness. */
const SAME_WORD = new Map(
  Object.entries({
    せる: ['させる'],
    れる: ['られる'],
    て: ['で'],
    た: ['だ'],
    ない: ['ん', 'ぬ'],
    いる: ['おる', '居る'],
    てる: ['でる'],
    ちゃう: ['じゃう'],
    もらう: ['貰う', 'いただく', '頂く'],
    はじめる: ['始める'],
    つづける: ['続ける'],
    おわる: ['終わる', '終る'],
    だす: ['出す'],
    できる: ['出来る'],
    こと: ['事'],
    ある: ['有る'],
  }).flatMap(([word, others]) => others.map((other) => [other, word])),
)

/** Other ways to say an ending. */
const WORDINGS = new Map([
  ['している', ['してる']],
  ['されている', ['されてる']],
  ['してしまう', ['しちゃう']],
  ['できる', ['することができる']],
  ['しなければならない', ['しなければいけない', 'しなくてはならない']],
])

/** The words that may follow a verb, as a trie. Forms are indexes into the matcher's list. */
interface Ending {
  /** By word id. */
  next: (Ending | undefined)[]
  form: number | undefined
  withAdverb: { adverb: string; firstPoint: number; form: number }[]
}

const newEnding = (): Ending => ({ next: [], form: undefined, withAdverb: [] })

/** Receives a form and the code points that its phrase covers. */
export type TakeForm = (form: number, start: number, end: number) => void

/** Tells which of a list of forms a verb is in. It learns each form by tokenizing it, so any can be listed. */
export class FormMatcher {
  private readonly root = newEnding()
  private readonly words = new Interner()
  /** By dictionary entry: 1 + its lemma's id in `words`, or 0 until first seen. */
  private readonly wordOfEntry: Int32Array
  private readonly polite = this.words.idOf('ます')
  private readonly can = this.words.idOf('できる')

  constructor(tokenizer: Tokenizer, forms: readonly string[]) {
    this.wordOfEntry = new Int32Array(tokenizer.dictionary.entryCount)
    forms.forEach((name, form) => {
      const { adverb, ending } = formParts(name)
      for (const wording of [ending, ...(WORDINGS.get(ending) ?? [])]) {
        // The tokenizer cuts some endings one way after する and another way after other verbs.
        for (const node of new Set(
          ['調査する', '動く'].map((verb) => this.learn(tokenizer, verb, wording)),
        )) {
          if (adverb) node?.withAdverb.push({ adverb, firstPoint: adverb.codePointAt(0)!, form })
          else if (node) node.form ??= form
        }
      }
    })
  }

  /**
   * Reports the longest listed ending after the verb of `chunk`, and again with its adverb if it has one.
   * Returns the ending's last token.
   */
  match(tokens: TokenIds, { content, contentStart }: Chunk, take: TakeForm): number {
    let node = this.root
    let found = node
    let last = content
    const isPotential = contentStart < content && this.wordAt(tokens, content) === this.can
    for (let index = isPotential ? content : content + 1; index < tokens.count; index++) {
      const word = this.wordAt(tokens, index)
      if (word === this.polite) continue
      const next = word < node.next.length ? node.next[word] : undefined
      if (!next) break
      node = next
      if (node.form === undefined && node.withAdverb.length === 0) continue
      found = node
      last = index
    }
    const end = tokens.end(last)
    if (found.form !== undefined) take(found.form, tokens.start(contentStart), end)
    const { characters, bounds } = tokens
    for (const { adverb, firstPoint, form } of found.withAdverb) {
      const from = bounds[contentStart]! - adverb.length
      if (from < 0 || characters.codePoints[from] !== firstPoint) continue
      if (characters.folded(from, bounds[contentStart]!) === adverb)
        take(form, characters.pointOffset(from), end)
    }
    return last
  }

  /** The node for an ending; undefined where the ending makes another verb, as できる does of 動く. */
  private learn(tokenizer: Tokenizer, verb: string, ending: string): Ending | undefined {
    const tokens = tokenizer.scan(`を${phraseOf(verb, ending)}。`)
    if (!verb.startsWith(tokens.lemma(1))) return undefined
    let node = this.root
    for (let index = tokens.lemma(2) === 'する' ? 3 : 2; index < tokens.count - 1; index++) {
      node = node.next[this.wordAt(tokens, index)] ??= newEnding()
    }
    return node
  }

  private wordAt({ dictionary, entries }: TokenIds, index: number): number {
    const entry = entries[index]!
    if (this.wordOfEntry[entry] === 0) {
      const lemma = dictionary.lemma(entry)
      this.wordOfEntry[entry] = 1 + this.words.idOf(SAME_WORD.get(lemma) ?? lemma)
    }
    return this.wordOfEntry[entry]! - 1
  }
}
