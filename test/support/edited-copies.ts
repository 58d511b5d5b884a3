import type { Random } from '../../main/engine/random'

const isSpaced = (text: string) => !/[぀-ヿ一-鿿]/.test(text)
const wordsOf = (text: string) =>
  isSpaced(text) ? text.split(/(?<= )/) : text.match(/[一-鿿]{1,4}|[ァ-ー]+|[ぁ-ん]{1,3}|[\d,.]+|[^]/gu)
const PREFIXES = {
  spaced: ['RT @someone: ', 'Re: ', 'Update - '],
  japanese: ['【再掲】', 'なお、', 'RT @someone: '],
}

/** Ways to edit a text lightly. A long text gets an edit for about every 50 characters, or 125 letters. */
export function lightEdits(random: Random, donors: readonly string[]) {
  const below = (count: number) => Math.floor(random() * count)
  const pick = (items) => items[below(items.length)]
  const repeated = (partsOf, edit) => (text: string) => {
    const parts = partsOf(text)
    for (let left = Math.ceil(text.length / (isSpaced(text) ? 125 : 50)); left > 0; left--)
      edit(parts, below(parts.length - 1))
    return parts.join('')
  }
  const edits = {
    typos: repeated(Array.from, (parts, at) =>
      parts.splice(
        at,
        2,
        ...pick([[parts[at + 1], parts[at]], [parts[at + 1]], [pick(pick(donors)), parts[at + 1]]]),
      ),
    ),
    changedWord: repeated(wordsOf, (parts, at) => (parts[at] = pick(wordsOf(pick(donors))))),
    droppedWord: repeated(wordsOf, (parts, at) => parts.splice(at, 1)),
    punctuation: (text: string) => `${text.replace(/[、,]/g, ' ').replace(/[。.]\s*$/, '')}!`,
    widthAndCase: (text: string) =>
      text.toUpperCase().replace(/[!-~]/g, (narrow) => String.fromCharCode(narrow.charCodeAt(0) + 0xfee0)),
    prefix: (text: string) => pick(PREFIXES[isSpaced(text) ? 'spaced' : 'japanese']) + text,
  }
  return { ...edits, prefixAndTypos: (text: string) => edits.prefix(edits.typos(text)) }
}
