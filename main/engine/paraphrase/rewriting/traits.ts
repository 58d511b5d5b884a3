import { patternKey } from '../items'
import { listedActionBefore } from './boundary'
import type { Marking } from './cases'
import { goalsOf } from './clause'
import { compoundCounts, isListMark } from './compounds'
import { modifiesNoun } from './modifiers'
import { actorOf, endsSentence, hasComma, isAdjectival, isPredicate, lastWord, type Phrase } from './phrases'
import type { Rewriting } from './rewrite'

/**
 * What is known of a rewrite that bears on whether it is right, as named numbers. A name that starts with
 * `phrase` tells of the phrase in any sentence. One that starts with `word` names particular words.
 */
export type Traits = Map<string, number>

type Note = (name: string, value?: number | boolean) => void

/** Rises from 0 for what the corpus never has, to 1 for what it has `enough` times. */
const evidence = (count: number, enough: number) => Math.min(1, Math.log1p(count) / Math.log1p(enough))
/** Rises from 0 to 1 as a share reaches `usual`. */
const upTo = (share: number, usual: number) => Math.min(1, share / usual)

export function traitsOf(rewriting: Rewriting, form: string): Traits {
  const traits: Traits = new Map([['any', 1]])
  const note: Note = (name, value = 1) => value && traits.set(name, Number(value))

  for (const describe of [
    notePhrase,
    noteCompound,
    noteModifiers,
    noteFrame,
    noteSurroundings,
    noteSimplicity,
  ])
    describe(rewriting, note, form)
  for (const marking of rewriting.cases.markings) noteMarking(rewriting, note, marking)
  return traits
}

function notePhrase({ clause, predicate }: Rewriting, note: Note, form: string): void {
  const { grammar, construction, voice, frame } = clause
  const { candidate, verb, isPassive } = construction
  const { n, c, v } = candidate
  note(`phrase ${patternKey(candidate)}${isPassive ? ' passive' : ''} ${form}`)
  note(`phrase ${patternKey(candidate)}`)
  note(`phrase ${c} ${form}`)
  note(`phrase ${form}`)
  note('phrase says only do', grammar.is('doing', v) && c === 'を')
  note(`word verb ${verb}`)
  note(`word verb ${verb} ${voice}`)
  note(`word verb ${n}${c}${v} ${form}`)

  const asVerb = grammar.count(verb, 'する') + grammar.count(verb, 'される')
  const asNoun = grammar.count(n, 'を') + grammar.count(n, 'が')
  note('phrase verb is rare', 1 - evidence(asVerb, 60))
  note('phrase mostly a noun', 1 - upTo((asVerb + 1) / (asNoun + 1), 0.6))
  note('phrase hardly a verb', 1 - upTo((asVerb + 1) / (asNoun + 1), 0.15))
  note('phrase names a thing', grammar.is('things', n))
  note(`phrase is sought ${voice}`, grammar.is('sought', n) && v === '受ける')
  note('phrase native verb', !verb.endsWith('する'))

  note('phrase activity', !frame.target && !frame.standsAlone)
  if (voice === 'passive' || voice === 'causative') {
    const way = voice === 'passive' ? 'される' : 'させる'
    note(`phrase ${voice} is rare`, 1 - evidence(grammar.count(verb, way), 40))
    note(`phrase ${voice} is unusual`, 1 - upTo(grammar.share(verb, way), 0.15))
  }
  // する says no more than the noun does, where 進める or ある may; the two fail on different nouns.
  const family = grammar.is('doing', v) && c === 'を' ? (isPassive ? 'done' : 'do') : c
  note(`phrase ${family} verb is rare`, 1 - evidence(asVerb, 60))
  note(`phrase ${family} names a thing`, grammar.is('things', n))
  note('awkward ending', predicate.isAwkward)
}

function noteCompound({ compound, clause, cases }: Rewriting, note: Note): void {
  const { argument, bound, isSecondChoice } = compound
  const { grammar, construction } = clause
  const { verb, lead } = construction
  const words = argument.length > 0 ? argument : bound
  const last = words.at(-1)
  if (!last) return note('after a time or amount', lead.at(-1)?.pos === '名詞')
  const counts = compoundCounts(verb, words, grammar)
  note(`word ${last.normal}+${verb}`)
  note(`second choice ${argument.length > 0 ? 'split' : 'whole'}`, isSecondChoice === true)
  if (argument.length > 0) {
    note('split')
    const isUnseen = counts.split + counts.linked === 0
    const asObject = grammar.count(last.normal, 'を') + 1
    note('split unseen', isUnseen)
    note('split seen with の', evidence(counts.linked, 8))
    note('split an action unseen', isUnseen && last.pos1 === 'サ変接続')
    note('split a usual first half', 1 - upTo(asObject / (asObject + grammar.count(last.normal, '-')), 0.6))
    note('split a name or a loanword', last.pos1 === '固有名詞' || last.reading === '')
    note(`split ${grammar.is('doing', construction.candidate.v) ? 'with' : 'without'} a verb of doing`)
    note('split a thing', grammar.is('things', construction.candidate.n))
    note(`split ${clause.voice} ${construction.candidate.c}`)
    note('split but seen whole', evidence(counts.whole, 8))
    note('split a loanword', /[ァ-ー]$/.test(last.normal) && /^[ァ-ー]/.test(verb))
    note('split many words', argument.length > 1)
    note('split keeps a manner', bound.length > 0)
    note('split unseen of a verb with objects', isUnseen && grammar.share(verb, 'を') > 0.5)
    note('split before 化', verb.endsWith('化する'))
    note('split one character', last.normal.length === 1 && argument.length === 1)
    return
  }
  const kind = bound.some(isListMark) ? 'list' : last.pos === '接頭詞' ? 'prefix' : 'whole'
  note(kind)
  note(`${kind} unseen`, counts.whole === 0)
  note(`${kind} seen`, evidence(counts.whole, 10))
  if (kind !== 'whole') return
  note(`whole ${clause.voice}`)
  note(`whole ${construction.candidate.c}${construction.candidate.v}`)
  note('whole of a thing', grammar.is('things', construction.candidate.n))
  note('whole of loanwords', /[ァ-ーA-Za-z]$/.test(last.normal))
  note('whole but seen split', evidence(counts.split, 8))
  note(
    'whole of a usual first half',
    upTo(grammar.count(last.normal, '-') / (grammar.count(last.normal, 'を') + 1), 2),
  )
  note('whole of a name', last.pos1 === '固有名詞')
  note('whole of many words', bound.length > 1)
  note('whole with a manner', grammar.is('bound', last.normal))
  note('whole with an action', last.pos1 === 'サ変接続' && counts.whole === 0)
  note('whole with an argument', cases.markings.length > 0)
  note('whole of a verb that joins', upTo(grammar.share(verb, '+'), 0.25))
}

function noteModifiers({ modifiers, clause, compound }: Rewriting, note: Note): void {
  const { grammar, construction } = clause
  for (const { adjective, adverb } of modifiers.adverbs) {
    const seen = grammar.count(construction.verb, adverb)
    note('adverb')
    note(`adverb ${adverb}`)
    note(`word ${adverb}${construction.verb}`)
    note('adverb seen', evidence(seen, 8))
    note('adverb unseen', seen === 0 && !grammar.is('manner', adjective))
    note('adverb of a quality', grammar.is('quality', adjective))
    note('adverb of a manner', grammar.is('manner', adjective))
    note(`adverb ${clause.voice} ${construction.candidate.c}`)
    note('adverb in 的 unseen', adjective.endsWith('的な') && seen === 0 && !grammar.is('manner', adjective))
    note('adverb over an argument', compound.argument.length > 0)
  }
  for (const link of modifiers.adverbials) {
    note('adverbial')
    note(`adverbial ${link}`)
  }
}

/** An argument that is given a new particle: does the corpus give the verb such arguments? */
function noteMarking(
  { clause }: Rewriting,
  note: Note,
  { phrase, role, particle, takesFocus }: Marking,
): void {
  const { grammar, construction, voice, frame } = clause
  const { verb } = construction
  const word = lastWord({ ...phrase, words: phrase.words.filter(({ normal }) => normal !== '等') })
  const name = `${role} to ${particle}`
  note(name)
  note(`${name} ${voice}`)
  note(`word ${name} ${verb}`)
  note(`focus ${construction.focus} moves`, takesFocus === true && construction.focus !== '')
  if (!word || role === 'quotation') return

  // The corpus counts are of the active verb.
  const isObject = particle === (voice === 'passive' ? 'が' : 'を') && voice !== 'causative'
  const isAgent = particle === 'に' && (voice === 'passive' || voice === 'benefactive')
  const slot = isObject ? 'を' : isAgent || (voice === 'causative' && frame.standsAlone) ? 'が' : particle
  const kind = isObject ? 'object' : isAgent ? 'agent' : slot === 'が' ? 'subject' : 'oblique'
  note(`${kind} seen`, evidence(grammar.count(verb, word.normal + slot), 6))
  note(`${kind} is unusual`, 1 - upTo(grammar.share(verb, slot), slot === 'を' ? 0.45 : 0.2))
  if (isObject && role === 'genitive') {
    note(
      'object is someone unusual',
      actorOf(phrase, grammar) !== undefined && grammar.share(verb, '@を') < 0.08,
    )
    note('object of a topical noun', grammar.is('topical', construction.candidate.n))
    note('object is seldom what の links', 1 - upTo(grammar.linkedAsObject(verb), 0.4))
  }
  note(`${kind} is someone`, actorOf(phrase, grammar) !== undefined)
  note(`${kind} is an action`, grammar.isAction(word.normal))
  note(`${kind} is a name`, word.pos1 === '固有名詞' && word.reading !== '')
  note(`${kind} is a place`, word.pos2 === '地域')
  note(`${kind} is a suffix`, word.pos1 === '接尾')
  note(`${kind} acts`, upTo(grammar.nounShare(word.normal, '@'), 0.08))
  if (grammar.count(word.normal, 'の') > 0)
    note(
      `${kind} mostly qualifies`,
      1 - upTo(grammar.nounShare(word.normal, slot === 'が' ? 'が' : 'を'), 0.15),
    )
}

/** The arguments that keep their particle, and those that the new verb lacks. */
function noteFrame({ clause, cases, lacksAgent, predicate }: Rewriting, note: Note): void {
  const { grammar, construction, voice, frame, needsSubject } = clause
  const { verb, focus, candidate } = construction
  const isMarked = (particle: string) => cases.markings.some((marking) => marking.particle === particle)
  const kept = clause.others.filter((phrase) => !cases.markings.some((marking) => marking.phrase === phrase))
  const keeps = (marker: RegExp) => kept.some((phrase) => marker.test(phrase.marker) && !isPredicate(phrase))
  for (const goal of goalsOf(clause).filter((phrase) => kept.includes(phrase))) {
    note(`keeps に ${voice}`)
    note('keeps an unusual に', 1 - upTo(grammar.share(verb, 'に'), 0.3))
    note('keeps に of someone', actorOf(goal, grammar) !== undefined && grammar.share(verb, '@に') < 0.04)
    note('keeps に and adds another', isMarked('に'))
  }
  note(`keeps から ${voice}`, keeps(/^から/))
  note('keeps a subject and adds another', keeps(/^(が|は)$/) && isMarked('が'))
  note('keeps an object', keeps(/^を$/))
  note('no doer', lacksAgent)
  const isSought = grammar.is('sought', candidate.n) && candidate.v === '受ける' && voice === 'passive'
  note('sought from no one', isSought && !isMarked('に') && !isMarked('から') && !keeps(/^(から|に)/))
  // 教室で爆発が起きた tells of an event, and 教室で爆発した leaves open what did.
  note(
    'event with no subject',
    candidate.c === 'が' && !isMarked('が') && !keeps(/^(は|も)$/) && voice === 'active' && !frame.isEffect,
  )
  note('focus is dropped', focus !== '' && !cases.markings.some(({ takesFocus }) => takesFocus))
  note('negative', predicate.isNegative && candidate.c === 'が')
  if (cases.markings.length > 0) return
  const hasTopic = keeps(/について|^(が|は|も)$/)
  note(`no argument ${voice}`)
  note(`no subject ${voice}`, needsSubject && !hasTopic)
  if (voice !== 'passive' && frame.target === 'を') note('no object', upTo(grammar.share(verb, 'を'), 0.8))
}

function noteSurroundings({ clause, modifiers, compound }: Rewriting, note: Note, form: string): void {
  const { grammar, construction } = clause
  const { phrases, nounPhrase, verbPhrase, following, candidate } = construction
  note('noun moves', verbPhrase > nounPhrase + 1)
  note('noun moves far', verbPhrase > nounPhrase + 2)
  note('amount of a compound', modifiers.adverbials.includes('amount') && compound.bound.length > 0)
  note('modified thing', modifiers.edits.length > 0 && grammar.is('things', candidate.n))
  note('noun in brackets', phrases[nounPhrase]!.opens)
  const [next, afterNext] = following
  const isRelative = modifiesNoun(phrases[verbPhrase]!) && phrases[verbPhrase]!.closing === ''
  const head = isRelative ? phrases[verbPhrase + 1]?.words[0] : undefined
  note(`modifies a noun ${candidate.c} ${clause.voice}`, head?.pos === '名詞' && head.pos1 !== '非自立')
  note(`modifies a noun as ${form}`, head?.pos === '名詞')
  note(
    `links to the next clause ${clause.voice}`,
    next?.normal === '、' || (next?.lemma === 'て' && afterNext?.pos !== '動詞'),
  )
  note(
    'suffix may mean can',
    (next?.normal ?? '').startsWith('られ') && /^(な|ませ|ず)/.test(afterNext?.normal ?? ''),
  )

  const before = phrases[modifiers.first - 1]
  const hasArgument = modifiers.complements.some(({ role }) => role === 'genitive')
  if (hasArgument && compound.argument.length > 0) {
    const owner = modifiers.first < nounPhrase && phrases[nounPhrase - 1]!.marker === 'の'
    note('split after の', owner)
    note('split after の of someone', owner && actorOf(phrases[nounPhrase - 1]!, grammar) !== undefined)
  }
  if (!before || endsSentence(before)) return
  const place = compound.argument.length > 0 ? 'compound' : hasArgument ? 'argument' : 'noun'
  note(`${kindOf(before)} before the ${place}`)
  const listed = listedActionBefore(phrases, modifiers.first, grammar)
  note(`${listed} action before the ${place}`, listed !== undefined)
}

/** The plainest rewrites are surer than their parts add up to. */
function noteSimplicity({ clause, cases, modifiers, compound }: Rewriting, note: Note, form: string): void {
  const { grammar, construction } = clause
  const { n, v } = construction.candidate
  const changes = cases.markings.length + modifiers.edits.length + Math.min(1, compound.bound.length)
  note('changes', Math.min(changes, 4) / 2)
  if (form !== 'する' || !grammar.is('doing', v) || grammar.is('things', n) || clause.voice !== 'active')
    return
  const [only] = cases.markings
  note('plain with no change', changes === 0)
  note('plain with an object', changes === 1 && only?.particle === 'を' && only.words.length > 0)
}

function kindOf(phrase: Phrase): string {
  const word = lastWord(phrase)
  if (!word) return 'sign'
  if (/^(と|や|とか|か)$/.test(phrase.marker) && !isPredicate(phrase)) return 'and'
  if (word.pos === '接続詞' && !hasComma(phrase)) return 'and'
  if (word.pos === '名詞' && phrase.marker === '') return 'bare noun'
  if (!modifiesNoun(phrase)) return 'adverbial'
  if (word.pos === '連体詞') return 'determiner'
  if (word.pos === '形容詞' || phrase.words.some(isAdjectival)) return 'adjective'
  return phrase.marker === '' ? 'clause' : 'link'
}
