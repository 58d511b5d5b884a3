import type { Analyse, Analysis, Word } from './words'

const ROLES: Record<string, Word['role']> = {
  NOUN: 'noun',
  PROPN: 'noun',
  VERB: 'predicate',
  ADJ: 'modifier',
  ADV: 'modifier',
  PUNCT: 'sign',
  SYM: 'sign',
}

// The tagger remembers each piece between spaces that it once took whole, so its results would depend on what it
// had read before. It is also quadratic on a long piece. So it is given pieces that it can read only one way.
const CONTRACTION =
  /(?:do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should)n't|(?:he|she|it|that|there|let)'s/
const CLITIC = /'(?:s|d|m|ll|re|ve)/
const PIECE = new RegExp(
  `(?:${CONTRACTION.source}|${CLITIC.source})\\b|[\\p{L}\\p{M}\\p{N}]{1,100}|\\S`,
  'giu',
)

/** Loads the tagger, which takes longer than a small Japanese job does in all. */
export async function englishAnalyser(): Promise<Analyse> {
  const [{ default: winkNlp }, { default: model }] = await Promise.all([
    import('wink-nlp'),
    import('wink-eng-lite-web-model'),
  ])
  const nlp = winkNlp(model, ['pos'])
  // oxlint-disable-next-line typescript/unbound-method -- these are plain functions, declared as methods
  const { pos: posOf, lemma: lemmaOf } = nlp.its

  return (typed) => {
    const text = typed.replaceAll('’', "'")
    const tokens = nlp.readDoc((text.match(PIECE) ?? []).join(' ')).tokens()
    const tags = tokens.out(posOf)
    const lemmas = tokens.out(lemmaOf as typeof posOf)
    const locate = locator(text)
    const analysis: Analysis = { words: [], starts: [], ends: [] }
    for (const [at, written] of tokens.out().entries()) {
      const [start, end] = locate(written)
      const pos = tags[at]!
      const surface = written.toLowerCase()
      const lemma = lemmas[at]?.toLowerCase() ?? surface
      // The last letter tells -s, -ed and -ing apart, which the tags do not.
      const conjugation = lemma === surface ? '' : surface.slice(-1)
      analysis.words.push({
        surface,
        lemma,
        pos,
        tag: pos,
        conjugation,
        reading: '',
        role: ROLES[pos] ?? 'function',
      })
      analysis.starts.push(start)
      analysis.ends.push(end)
    }
    return analysis
  }
}

/** Finds each next token in the text, in code points; the tagger gives no offsets. */
function locator(text: string): (token: string) => [start: number, end: number] {
  let unit = 0
  let point = 0
  const advanceTo = (target: number) => {
    for (; unit < target; point++) unit += text.codePointAt(unit)! > 0xffff ? 2 : 1
    return point
  }
  return (token) => {
    const found = text.indexOf(token, unit)
    return found < 0 ? [point, point] : [advanceTo(found), advanceTo(found + token.length)]
  }
}
