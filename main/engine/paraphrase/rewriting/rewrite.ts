import { assignCases, type Clause } from './cases'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { type Modifiers, readModifiers } from './modifiers'
import { isObstacle, type Obstacle } from './obstacles'
import { actorOf, hasComma, isCircumstance, isPredicate, lastWord, type Phrase, textOf } from './phrases'
import { type Predicate, rewritePredicate } from './predicate'

export interface Rewriting {
  edits: Edit[]
  /** Grammatical, but another form would read better. */
  isAwkward: boolean
}

/** The edits that turn a construction into ⟨verb, form⟩, or what stands in the way. It does not judge the form. */
export function rewriteConstruction(
  construction: Construction,
  verb: string,
  form: string,
  grammar: Grammar,
): Rewriting | Obstacle {
  const obstacle =
    compoundObstacle(construction) ?? idiomObstacle(construction) ?? gapObstacle(construction, grammar)
  if (obstacle) return obstacle
  const modifiers = readModifiers(construction, grammar)
  if (isObstacle(modifiers)) return modifiers
  const predicate = rewritePredicate(construction, verb, form)
  if (isObstacle(predicate)) return predicate
  const clause = clauseOf(construction, modifiers, predicate, verb, grammar)
  if (!takesVoice(clause)) return 'voice'
  const cases = assignCases(clause, modifiers.complements)
  if (isObstacle(cases)) return cases
  if (!keepsFocus(construction, modifiers, predicate)) return 'focus'

  // 説明があった does not say who explained, and 説明した would.
  const { needsSubject, voice, frame } = clause
  const lacksAgent =
    needsSubject &&
    voice === 'active' &&
    !frame.standsAlone &&
    frame.target === 'を' &&
    !cases.given.includes('が')
  if (lacksAgent && construction.candidate.v === 'ある' && form === 'する') return 'voice'
  const edits = [...modifiers.edits, ...modifiers.adverbs, ...cases.edits, ...predicate.edits]
  return { edits, isAwkward: predicate.isAwkward || lacksAgent }
}

function clauseOf(
  construction: Construction,
  { first }: Modifiers,
  { voice }: Predicate,
  verb: string,
  grammar: Grammar,
): Clause {
  const { phrases, nounPhrase, verbPhrase, candidate, isPassive } = construction
  const others = phrases
    .filter(({ head }, index) => head === verbPhrase && (index < first || index > nounPhrase))
    .reverse()
  // 理解が得られる keeps the subject that 理解を得る has.
  const needsSubject =
    candidate.c === 'が' || (isPassive && candidate.v !== '得る' && voice !== 'benefactive')
  return { construction, grammar, frame: grammar.frameOf(verb), voice, needsSubject, others }
}

function takesVoice({ voice, frame, needsSubject }: Clause): boolean {
  if (voice !== 'passive') return true
  return frame.target === 'を' || (frame.target === 'に' && !frame.standsAlone && !needsSubject)
}

/** は and も move to a complement. Without one, only the は that a negation brings can go. */
function keepsFocus(
  { focus, nounPhrase, verbPhrase }: Construction,
  { complements }: Modifiers,
  { isNegative }: Predicate,
): boolean {
  if (focus === '') return true
  if (complements.length > 0) return complements[0]!.role !== 'quotation'
  return focus === 'は' && isNegative && verbPhrase === nounPhrase + 1
}

/** Only a prefix that the verb keeps or drops, or a time or count that stands by itself, may lead the noun. */
function compoundObstacle({ lead }: Construction): Obstacle | undefined {
  const word = lead.findLast(({ normal }) => !/^[おご御再]$/.test(normal))
  return !word || (word.pos === '名詞' && isCircumstance(word) && word.pos1 !== '数') ? undefined : 'compound'
}

function idiomObstacle({ candidate, light, following, noun, lead }: Construction): Obstacle | undefined {
  const words = candidate.c + textOf([...light, ...following.slice(0, 3)])
  const isPostposition =
    /^(を(はじめ|始め)(と[しす]|、)|をはじめ$|をもって|に(あた|当た?)(り、|って)|につ(き|いて)|に応じ[て、た]|を通[じし]て|をして(?!.))/.test(
      words,
    )
  const isHonorificVerb = candidate.v === 'なる' && /^[おご御]/.test(textOf([...lead.slice(-1), ...noun]))
  const isNominalized =
    following[0]?.pos === '名詞' &&
    following[0].pos1 === '接尾' &&
    following[0].normal !== 'そう' &&
    light.at(-1)!.conjugationForm === '連用形' &&
    !/^(次第|がち)$/.test(following[0].normal)
  return isPostposition || isHonorificVerb || isNominalized ? 'idiom' : undefined
}

/** The noun moves to its verb past adverbs and plain arguments, but not past a predicate: 説明を簡単にする. */
function gapObstacle(
  { phrases, nounPhrase, verbPhrase, candidate }: Construction,
  grammar: Grammar,
): Obstacle | undefined {
  if (phrases[nounPhrase]!.closing !== '' || phrases[verbPhrase]!.opens) return 'distance'
  const takesResult = /^(する|致す|なる|ある|見る|持つ)$/.test(candidate.v)
  const canBePassed = (phrase: Phrase) => {
    const word = lastWord(phrase)
    if (!word || phrase.closing !== '' || phrase.opens || hasComma(phrase)) return false
    if (word.pos === '副詞' || (phrase.marker === '' && word.pos === '名詞' && isCircumstance(word)))
      return true
    if (takesResult) return false
    const isManner = [word.pos1, word.pos2].includes('形容動詞語幹') || word.conjugationForm === '連用テ接続'
    if (isManner || isPredicate(phrase)) return isManner && /^に?$/.test(phrase.marker)
    if (phrase.marker === 'に') return isCircumstance(word) || actorOf(phrase, grammar) !== undefined
    return /^(の|で|から|が|まで|までに|に対して)$/.test(phrase.marker) && candidate.c === 'を'
  }
  return phrases.slice(nounPhrase + 1, verbPhrase).every(canBePassed) ? undefined : 'distance'
}
