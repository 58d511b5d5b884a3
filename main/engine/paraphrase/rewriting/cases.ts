/** Which particle each kind of phrase takes with the new verb. Undefined means that the verb has no place for it. */
import type { Token } from '../../text/tokens'
import { patternKey } from '../items'
import { actorWith, type Clause, goalOf, hasCase, isOutcome } from './clause'
import type { Edit } from './edits'
import type { Role } from './links'
import type { Complement } from './modifiers'
import type { Obstacle } from './obstacles'
import { type Actor, actorOf, lastWord, type Phrase, replacing } from './phrases'

/** 知事から説明がある → 知事が説明する, but in 学校からの採用 the school is not who hires. */
export const sourceBecomesSubject = ({ needsSubject, voice, frame }: Clause) =>
  needsSubject &&
  voice === 'active' &&
  (frame.second === 'person' || frame.genitive !== undefined) &&
  !frame.standsAlone

export function complementParticle(
  clause: Clause,
  { phrase, role, link }: Complement,
  all: Complement[],
): string | undefined {
  const { frame, voice, needsSubject } = clause
  const actor = actorOf(phrase, clause.grammar)
  switch (role) {
    case 'genitive':
      return (
        genitiveParticle(clause, phrase, all) ??
        (link.length === 0 && !actor ? firstHalfParticle(clause) : undefined)
      )
    case 'target':
      if (frame.second === 'place' || (frame.second === 'person' && actor)) return 'に'
      // 国際都市への転換, 百万円への引き上げ
      if (!actor && takesResult(clause, phrase)) return 'に'
      if (needsSubject && voice === 'passive') return 'が'
      return frame.target === 'と' ? undefined : (frame.target ?? 'に')
    case 'means':
      if (actor && needsSubject && voice === 'active') return 'が'
      if (voice === 'passive' && actor && !needsSubject) return 'に'
      return voice === 'passive' || (!actor && voice !== 'benefactive') ? 'によって' : undefined
    case 'source':
      return actor && sourceBecomesSubject(clause) ? 'が' : 'から'
    case 'partner':
      // 仕事と育児との両立を図る names both sides.
      if (voice === 'causative' && followsAnd(clause, phrase)) return 'を'
      return frame.second !== 'place' ? 'と' : undefined
    case 'quotation':
      return frame.second ||
        frame.genitive ||
        clause.grammar.share(clause.construction.verb, '」と') > 0.1 ||
        clause.grammar.is('thinking', clause.construction.candidate.n)
        ? 'と'
        : undefined
  }
}

function followsAnd({ construction: { phrases } }: Clause, { words }: Phrase): boolean {
  const index = phrases.findIndex((phrase) => phrase.words[0] === words[0])
  return /^[とや]$/.test(phrases[index - 1]?.marker ?? '')
}

/** The first half of 海外進出 or 薬物依存 is where the action goes. */
function firstHalfParticle({ frame, voice, grammar, construction }: Clause): string | undefined {
  if (voice === 'passive' || voice === 'benefactive' || frame.target === 'を') return undefined
  return frame.target ?? (grammar.share(construction.verb, 'に') > 0.5 ? 'に' : undefined)
}

/** Whether a への-phrase is what something turns into or goes to, and so not the object. */
const takesResult = (clause: Clause, phrase: Phrase) =>
  clause.grammar.takes(clause.construction.verb, 'に') ||
  seenWith(clause, phrase, 'に') > seenWith(clause, phrase, 'を')

/** How often the corpus gives the new verb this noun with this particle. */
const seenWith = ({ grammar, construction }: Clause, phrase: Phrase, particle: string) =>
  grammar.count(construction.verb, (lastWord(phrase)?.normal ?? '') + particle)

function genitiveParticle(clause: Clause, phrase: Phrase, all: Complement[]): string | undefined {
  const { frame, voice, needsSubject, construction } = clause
  const actor = actorOf(phrase, clause.grammar)
  // 秋の香りがする
  if (patternKey(construction.candidate) === 'がする') return undefined
  // In 一億円の影響がある the sum says how much, and is not the cause.
  if (frame.isEffect && lastWord(phrase)?.pos2 === '助数詞') return undefined
  if (isOutcome(clause)) return outcomeParticle(clause, actor)
  if (frame.genitive === 'goal' && !actor) return 'に'
  if (voice === 'causative') return causeeParticle(clause, actor)
  if (needsSubject && voice !== 'potential') return subjectParticle(clause, actor)
  if (voice !== 'passive' && voice !== 'benefactive') return objectParticle(clause, phrase, actor)
  const particle = receivedParticle(clause, actor !== undefined || mayAct(clause, phrase), all)
  // In 何かの支援を受ける the phrase is seldom what is supported, unless the corpus has it so.
  const isDoubtful = particle === 'を' && frame.genitive === 'agent' && seenWith(clause, phrase, 'を') === 0
  return isDoubtful ? undefined : particle
}

/** 公演の中止となる → 公演が中止される, but 医者の世話になる → 医者に世話してもらう. */
function outcomeParticle({ voice, frame, construction }: Clause, actor?: Actor): string | undefined {
  if (voice === 'active') return frame.standsAlone && !actor ? 'が' : undefined
  if (actor && construction.candidate.v === 'なる') return 'に'
  return voice === 'passive' ? 'が' : undefined
}

/** A name, or a noun that the corpus often has as the subject of a transitive verb. */
function mayAct({ grammar }: Clause, phrase: Phrase): boolean {
  const word = lastWord(phrase)
  if (!word) return false
  const isName = word.pos1 === '固有名詞' || word.pos2 === '地域' || /^[A-Z]{2,}$/.test(word.normal)
  return isName || grammar.nounShare(word.normal, '@') > 0.05
}

const objectOf = ({ frame }: Clause) => (frame.target === 'を' ? 'を' : undefined)

/** Someone before a noun of telling or reacting is usually the one who does it: 市長の説明. */
const isLikelyAgent = ({ frame }: Clause, actor?: Actor) =>
  actor !== undefined && (frame.second === 'person' || frame.genitive === 'agent')

/** 品質の向上を図る → 品質を向上させる; 住民の理解を促す → 住民に理解させる. */
function causeeParticle(clause: Clause, actor?: Actor): string | undefined {
  const { frame } = clause
  if (actor) return frame.target === 'を' && !frame.standsAlone && !takesCauseeAsObject(clause) ? 'に' : 'を'
  return frame.standsAlone || frame.target === 'を' ? 'を' : undefined
}

function takesCauseeAsObject({ frame, construction, grammar }: Clause): boolean {
  const needsObject = frame.target === 'を' && !frame.standsAlone && frame.genitive !== 'agent'
  return frame.isFeeling ?? (!needsObject && grammar.is('causing', construction.candidate.v))
}

/** 人口の減少が続く → 人口が減少しつづける; 設備の点検が行われる → 設備が点検される. */
function subjectParticle(clause: Clause, actor?: Actor): string | undefined {
  const { frame, voice, construction } = clause
  if (voice === 'active') {
    if (actor) return actorWith(clause, 'から') ? objectOf(clause) : 'が'
    if (frame.target === 'に') return frame.isEffect && 'が'
    // 投資の動きがある tells of a move to invest.
    const undergoes = frame.standsAlone && construction.verb !== '動く'
    return undergoes ? 'が' : objectOf(clause)
  }
  if (!isLikelyAgent(clause, actor)) return objectOf(clause) && 'が'
  return construction.isPassive ? undefined : frame.second ? 'から' : 'に'
}

/** 市長の許可を受ける → 市長に許可される; 補助金の交付を受ける → 補助金を交付される. */
function receivedParticle(clause: Clause, canAct: boolean, all: Complement[]): string | undefined {
  const { frame, voice } = clause

  const hasAgent =
    all.some(({ role }) => role === 'source') || actorWith(clause, 'から') || actorWith(clause, 'に')
  if (!hasAgent && (canAct || (frame.genitive === 'agent' && voice === 'passive'))) return 'に'
  return frame.genitive === 'unclear' ? undefined : objectOf(clause)
}

/** 事故の調査を行う → 事故を調査する; 災害の対応を行う → 災害に対応する. */
function objectParticle(clause: Clause, phrase: Phrase, actor?: Actor): string | undefined {
  const { frame, construction, grammar } = clause
  // 計画の完成を見る has no other subject.
  if (/^(見る|見せる|示す|遂げる)$/.test(construction.candidate.v) && frame.standsAlone) return 'が'
  // A person can be helped or introduced, but hardly explained.
  const takesPerson = frame.target === 'を' && (!frame.second || /^(紹介|案内|推薦)/.test(construction.verb))
  if (isLikelyAgent(clause, actor) && !(actor === 'person' && takesPerson)) return undefined
  // 協定の調印を行う → 協定に調印する
  if (!frame.second && seenWith(clause, phrase, 'に') > 2 * seenWith(clause, phrase, 'を')) return 'に'
  const isAimed = frame.genitive === 'agent' && grammar.is('doing', construction.candidate.v)
  return objectOf(clause) ?? (isAimed ? frame.target : undefined)
}

/** The new particle of the light verb's に-phrase; undefined where it keeps に. */
export function goalParticle(clause: Clause, goal: Phrase, hasSubject: boolean): string | undefined {
  const { frame, voice, needsSubject } = clause
  if (voice === 'causative') return takesCauseeAsObject(clause) ? 'を' : undefined
  if (voice === 'potential' || voice === 'benefactive') return undefined
  if (frame.second === 'person' || frame.second === 'place') return undefined
  if (voice === 'passive') return needsSubject ? 'が' : undefined
  // 兄と弟には違いがある names both sides, and 弟に違いがある does not.
  const namesBoth = followsAnd(clause, goal) || clause.construction.verb === '違う'
  const isChanged = frame.standsAlone && !frame.isFeeling && (frame.target !== 'と' || namesBoth)
  return needsSubject && isChanged && !hasSubject ? 'が' : objectOf(clause)
}

/** The particle that replaces some words. */
export interface Marking {
  phrase: Phrase
  /** What the phrase was to the noun, or its particle with the light verb. */
  role: Role | 'に' | 'から'
  words: Token[]
  particle: string
  /** は or も. */
  focus: string
  /** That focus was the noun's. */
  takesFocus?: boolean
}

export interface Cases {
  edits: Edit[]
  markings: Marking[]
}

/** Gives the noun's complements their case, and changes that of the other arguments where the verb needs it. */
export function assignCases(clause: Clause, complements: Complement[]): Cases | Obstacle {
  const markings: Marking[] = []
  for (const complement of complements) {
    const particle = complementParticle(clause, complement, complements)
    if (!particle) return 'genitive'
    markings.push({ ...complement, words: complement.link, particle, focus: '' })
  }
  const count = (particle: string) => markings.filter((marking) => marking.particle === particle).length
  const source = sourceBecomesSubject(clause) && actorWith(clause, 'から')
  if (source) markings.push(remarked(source, 'が'))
  // What stands before a quotation may be part of it.
  const goal = complements.some(({ role }) => role === 'quotation') ? undefined : goalOf(clause)
  const particle = goal && goalParticle(clause, goal, count('が') > 0)
  if (goal && particle && count(particle) === 0) markings.push(remarked(goal, particle))
  // 患者に歯の治療を行う has two objects. A causee can keep に.
  else if (goal && particle && clause.voice !== 'causative' && actorOf(goal, clause.grammar))
    return 'genitive'
  if (['を', 'が'].some((one) => count(one) > 0 && count(one) + Number(hasCase(clause, one)) > 1))
    return 'genitive'

  // とも says "also that", but とは would deny the quotation.
  const canTakeFocus = (marking: Marking) =>
    marking.particle !== 'と' || (marking.role === 'quotation' && clause.construction.focus === 'も')
  const focused = markings.find((marking) => marking.focus === '' && canTakeFocus(marking))
  if (focused) Object.assign(focused, { focus: clause.construction.focus, takesFocus: true })
  return { edits: markings.map(editOf), markings }
}

function remarked(phrase: Phrase, particle: string): Marking {
  const { particles, marker } = phrase
  const role = marker.startsWith('に') ? 'に' : 'から'
  const focus = /[はも]$/.exec(marker)?.[0] ?? ''
  // An object with は would read as the subject.
  return { phrase, role, words: particles, particle, focus: particle === 'を' && focus === 'は' ? '' : focus }
}

function editOf({ phrase, words, particle, focus }: Marking): Edit {
  const text = focus && /^[がを]$/.test(particle) ? focus : particle + focus
  const { end } = phrase.words.at(-1)!
  return words.length > 0 ? replacing(words, text) : { start: end, end, text }
}
