import type { Tag } from '../../text/dictionary'
import type { Tokenizer } from '../../text/tokenizer'
import type { Analyse, Word } from './words'

const ROLES: Record<string, Word['role']> = {
  名詞: 'noun',
  動詞: 'predicate',
  形容詞: 'predicate',
  副詞: 'modifier',
  連体詞: 'modifier',
  接続詞: 'modifier',
  感動詞: 'modifier',
  記号: 'sign',
}

const roleOf = ({ pos, pos1 }: Tag) =>
  pos1 === '非自立' || pos1 === '接尾' ? 'function' : (ROLES[pos] ?? 'function')

export function japaneseAnalyser(tokenizer: Tokenizer): Analyse {
  const { dictionary } = tokenizer
  // Decoding an entry's strings costs more than finding it, and the same few thousand entries recur.
  const known = new Map<number, Omit<Word, 'surface' | 'start' | 'end'>>()
  const describe = (entry: number) => {
    const tag = dictionary.tag(entry)
    const description = {
      lemma: dictionary.lemma(entry),
      pos: `${tag.pos},${tag.pos1}`,
      tag: `${tag.pos},${tag.pos1},${tag.pos2},${tag.pos3},${tag.conjugationType}`,
      conjugation: tag.conjugationForm,
      reading: dictionary.reading(entry),
      role: roleOf(tag),
    }
    known.set(entry, description)
    return description
  }
  return (text) => {
    const tokens = tokenizer.scan(text)
    const words: Word[] = []
    for (let at = 0; at < tokens.count; at++) {
      const entry = tokens.entries[at]!
      const { lemma, pos, tag, conjugation, reading, role } = known.get(entry) ?? describe(entry)
      const surface = tokens.normal(at)
      if (role === 'sign' && surface.trim() === '') continue
      words.push({
        surface,
        lemma: lemma || surface,
        pos,
        tag,
        conjugation,
        reading,
        role,
        start: tokens.start(at),
        end: tokens.end(at),
      })
    }
    return words
  }
}
