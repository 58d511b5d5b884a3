import type { Token } from '../../text/tokens'

/** The arguments that a verb takes. */
export interface Frame {
  /** The particle of what the action is aimed at. */
  target?: 'を' | 'に' | 'と'
  /** The verb also takes に beside its object: a person who receives, or a place. */
  second?: 'person' | 'place' | 'partner'
  /** The verb can do without an object, its subject undergoing the change. */
  standsAlone?: true
  /** Its causative makes someone feel, who takes を. */
  isFeeling?: true
  /** Its subject is a cause, which need not be a person and may go unsaid. */
  isEffect?: true
  /** What a の-phrase before its noun is, where that is not the target. */
  genitive?: 'agent' | 'goal' | 'unclear'
}

const TRANSITIVE: Frame = { target: 'を' }

const FRAMES: Record<string, Frame> = {
  intransitive: { standsAlone: true },
  activity: {},
  either: { target: 'を', standsAlone: true },
  に: { target: 'に', genitive: 'agent' },
  effect: { target: 'に', genitive: 'agent', isEffect: true },
  feeling: { target: 'に', standsAlone: true, isFeeling: true, genitive: 'unclear' },
  worry: { target: 'を', isFeeling: true },
  'person-に': { target: 'に', genitive: 'unclear' },
  にを: { target: 'を', second: 'person' },
  place: { target: 'を', second: 'place' },
  と: { target: 'と', standsAlone: true, genitive: 'unclear' },
  とを: { target: 'を', second: 'partner' },
  reaction: { target: 'を', genitive: 'agent' },
  invitation: { target: 'を', genitive: 'goal' },
  appointment: { target: 'を', second: 'place', genitive: 'unclear' },
}

/** The headings of modifiers.txt and light-verbs.txt. */
export type ListName =
  | 'manner'
  | 'no-adverb'
  | 'not-by-size'
  | 'attribute'
  | 'objects'
  | 'not-an-argument'
  | 'setting'
  | 'people'
  | 'bodies'
  | 'not-people'
  | 'aiming'
  | 'causing'
  | 'doing'
  | 'resulting'
  | 'auxiliary'
  | 'news'
  | 'thinking'

/** A list's endings are written with a leading hyphen, and are at most this long. */
const LONGEST_ENDING = 4

/** Words under `[heading]` lines. */
function readSections(text: string): Map<string, string[]> {
  const [, ...sections] = text.replace(/^#.*/gm, '').split(/^\[/m)
  return new Map(
    sections.map((section) => {
      const [heading = '', ...words] = section.trim().split(/\s+/)
      return [heading.slice(0, -1), words]
    }),
  )
}

/** The word lists of resources/lexicon that rewriting needs, ready for look-up. */
export class Grammar {
  private readonly frames = new Map<string, Frame>()
  private readonly adverbs = new Map<string, string>()
  private readonly lists = new Map<string, Set<string>>()

  constructor(valency: string, wordLists: string) {
    for (const [name, verbs] of readSections(valency)) {
      for (const verb of verbs) this.frames.set(verb, FRAMES[name] ?? TRANSITIVE)
    }
    for (const [name, words] of readSections(wordLists)) this.lists.set(name, new Set(words))
    for (const entry of this.lists.get('adverb')!) {
      const [adjective = '', adverb = regularAdverb(adjective)] = entry.split('=')
      this.adverbs.set(adjective, adverb)
    }
  }

  /** Whether the list has the word, or an ending of it. */
  is(name: ListName, word: string): boolean {
    const list = this.lists.get(name)!
    for (let length = Math.min(word.length, LONGEST_ENDING); length > 0; length--) {
      if (list.has(`-${word.slice(-length)}`)) return true
    }
    return list.has(word)
  }

  /** Stricter: an ending counts only as a word of its own, so -用 fits 業務用 and not 費用. */
  isToken(name: ListName, { normal, pos1 }: Token): boolean {
    const list = this.lists.get(name)!
    return list.has(normal) || (pos1 !== '一般' && list.has(`-${normal}`))
  }

  frameOf(verb: string): Frame {
    return this.frames.get(verb.replace(/(?<=..)する$/, '')) ?? TRANSITIVE
  }

  /** 大きな → 大きく; undefined where the modifier has no adverb of the same meaning. */
  adverbOf(modifier: string): string | undefined {
    const isRegular = /^[^ぁ-ん]+的な$/.test(modifier) && !this.is('no-adverb', modifier)
    return this.adverbs.get(modifier) ?? (isRegular ? regularAdverb(modifier) : undefined)
  }
}

const regularAdverb = (adjective: string) => adjective.slice(0, -1) + (adjective.endsWith('い') ? 'く' : 'に')
