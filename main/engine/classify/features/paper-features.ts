import type { Thesaurus } from '../instance'
import { type AddFeature, codesOf, type Context, wordAt } from './context'
import { isContent, type Word } from './words'

const CONTENT_WORDS_A_SIDE = 3

/** The paper's e0 to e7. */
export function paperSpanFeatures({ target, sides }: Context, add: AddFeature, thesaurus?: Thesaurus): void {
  const before = wordAt(sides[0].words, 0)
  const after = wordAt(sides[1].words, 0)
  add('e0', target.surface)
  add('e1', target.pos)
  add('e2', before.surface)
  add('e3', before.pos)
  add('e4', after.surface)
  add('e5', after.pos)
  for (const { words } of sides)
    paperTextFeatures(words.filter(isContent).slice(0, CONTENT_WORDS_A_SIDE), add, thesaurus)
}

/** e6 and e7 of every content word: all that applies to a text without a span. */
export function paperTextFeatures(words: Word[], add: AddFeature, thesaurus?: Thesaurus): void {
  for (const word of words) {
    if (!isContent(word)) continue
    add('e6', word.surface)
    for (const code of codesOf(word, thesaurus, [4, 5])) add('e7', code)
  }
}
