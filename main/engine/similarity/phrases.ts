import { normalizeVerb, normalizeWord } from '../paraphrase/items'
import { Kind } from '../text/bunsetsu'
import { foldText } from '../text/folding'
import type { Parser } from '../text/parser'
import type { Token } from '../text/tokens'
import { compareProfiles, type Likeness, type VerbModel } from './verb-model'

/** These say little where a phrase has another verb or an action noun. */
const LIGHT_VERBS = new Set(['する', 'なる', 'ある', 'いる'])
const SHARED_CONTEXTS_SHOWN = 5
/** A verb seen less often is too uncertain to offer as a neighbour, unless the corpus is small. */
const LEAST_FREQUENCY = 5
const LEAST_CHOICE = 1000

/** What the tokenizer breaks a word into when it does not know it. Known verbs among the pieces are chance. */
const isDebris = ({ pos, conjugationForm, reading, normal }: Token) =>
  ['フィラー', '感動詞', 'その他'].includes(pos) ||
  conjugationForm.startsWith('体言接続特殊') ||
  (reading === '' && /^\p{sc=Hiragana}/u.test(normal))

export interface Neighbour extends Likeness {
  verb: string
  frequency: number
  /** The nouns and particles that are most typical of both. */
  shared: string[]
}

/** Compares verbs in any inflection, and verb phrases. */
export class PhraseSimilarity {
  constructor(
    readonly model: VerbModel,
    private readonly parser: Parser,
  ) {}

  /** The known verbs that a phrase stands for: 配置された is 配置する, and 許可を出した is 出す and 許可する. */
  verbsOf(phrase: string): string[] {
    const text = normalizeWord(foldText(phrase))
    if (this.model.has(normalizeVerb(text))) return [normalizeVerb(text)]
    const ids = this.parser.scan(text)
    if (ids.tokens.toTokens().some(isDebris)) return []
    const chunks = ids.chunker.chunks.slice(0, ids.chunker.count)
    const verbs = chunks
      .filter(({ kind }) => kind === Kind.Verb)
      .map((chunk) => normalizeVerb(ids.verbOf(chunk)))
    const nouns = chunks
      .filter(({ kind }) => kind === Kind.Noun)
      .map(({ content }) => ids.tokens.normal(content))
    const telling = verbs.filter((verb) => !LIGHT_VERBS.has(verb))
    const known = [...telling, ...nouns.map((noun) => `${noun}する`)].filter((verb) => this.model.has(verb))
    // A light verb never stands in for a verb that the corpus lacks.
    return [
      ...new Set(
        known.length > 0 || telling.length > 0 ? known : verbs.filter((verb) => this.model.has(verb)),
      ),
    ]
  }

  /** Undefined if the corpus has no verb of either phrase. */
  compare(a: string, b: string): Likeness | undefined {
    const [first, second] = [this.verbsOf(a), this.verbsOf(b)]
    if (first.length === 0 || second.length === 0) return undefined
    return compareProfiles(this.model.profile(first), this.model.profile(second))
  }

  /** The other verbs most like these, nearest first. */
  neighbours(verbs: string[], limit: number): Neighbour[] {
    const { model } = this
    if (verbs.length === 0) return []
    const profile = model.profile(verbs)
    return model.verbs
      .filter((verb, rank) => rank < LEAST_CHOICE || model.frequency(verb) >= LEAST_FREQUENCY)
      .filter((verb) => !verbs.includes(verb))
      .map((verb) => ({ verb, likeness: compareProfiles(profile, model.profile([verb])) }))
      .sort((a, b) => b.likeness.similarity - a.likeness.similarity)
      .slice(0, limit)
      .map(({ verb, likeness }) => ({
        verb,
        ...likeness,
        frequency: model.frequency(verb),
        shared: model.sharedContexts(profile, model.profile([verb]), SHARED_CONTEXTS_SHOWN),
      }))
  }
}
