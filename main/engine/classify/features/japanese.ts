import { getOrCreate } from '../../collections'
import type { Tag } from '../../text/dictionary'
import type { Tokenizer } from '../../text/tokenizer'
import type { Analyse, Analysis, Word } from './words'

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
  // Full tags are only compared and joined, which is much faster with a code for each than with its name.
  const codes = new Map<string, string>()
  const codeOf = (...fields: string[]) =>
    getOrCreate(codes, fields.join(), () => `#${codes.size.toString(36)}`)
  const tags = new Map<Tag, Pick<Word, 'pos' | 'tag' | 'conjugation' | 'role'>>()
  const describe = (tag: Tag) => ({
    pos: [tag.pos, tag.pos1].join(),
    tag: codeOf(tag.pos, tag.pos1, tag.pos2, tag.pos3, tag.conjugationType),
    conjugation: codeOf(tag.conjugationForm),
    role: roleOf(tag),
  })

  // The same few thousand entries recur, so each is decoded once.
  const known = new Map<number, Word>()
  const wordOf = (entry: number, surface: string): Word => {
    const fields = dictionary.tag(entry)
    const { pos, tag, conjugation, role } = getOrCreate(tags, fields, () => describe(fields))
    const lemma = dictionary.lemma(entry)
    const word = {
      surface,
      lemma: lemma || surface,
      pos,
      tag,
      conjugation,
      reading: dictionary.reading(entry),
      role,
    }
    if (lemma) known.set(entry, word)
    return word
  }

  return (text) => {
    const tokens = tokenizer.scan(text)
    const analysis: Analysis = { words: [], starts: [], ends: [] }
    for (let at = 0; at < tokens.count; at++) {
      const entry = tokens.entries[at]!
      const word = known.get(entry) ?? wordOf(entry, tokens.normal(at))
      if (word.role === 'sign' && word.surface.trim() === '') continue
      analysis.words.push(word)
      analysis.starts.push(tokens.start(at))
      analysis.ends.push(tokens.end(at))
    }
    return analysis
  }
}
