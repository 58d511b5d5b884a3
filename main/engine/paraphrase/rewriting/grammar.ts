import { getOrCreate, sum } from '../../collections'
import type { Token } from '../../text/tokens'
import { NOUN_MARKERS, pooled, type UsesOf } from '../lexicon/usage'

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
  | 'resolving'
  | 'helping'
  | 'bound'
  | 'measured'
  | 'altering'
  | 'things'
  | 'sought'
  | 'topical'
  | 'quality'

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

/** A verb seen less often than this shows no frame. */
const FEW_USES = 8
/** A verb takes a case if at least this share of its uses have it. Most arguments go unsaid. */
const USUAL_SHARE = 0.2

/** The word lists of resources/lexicon that rewriting needs, and a corpus's counts, ready for look-up. */
export class Grammar {
  private readonly usesOf: UsesOf
  private readonly frames = new Map<string, Frame>()
  private readonly adverbs = new Map<string, string>()
  private readonly adverbForms = new Set<string>()
  private readonly lists = new Map<string, Set<string>>()
  /** Of the lists that have any, without their hyphen. */
  private readonly endings = new Map<string, Set<string>>()
  private readonly knownFrames = new Map<string, Frame>()
  private readonly knownLinks = new Map<string, number>()

  constructor(
    valency: string,
    wordLists: string,
    private readonly shippedUses: UsesOf,
    ownUses?: UsesOf,
  ) {
    this.usesOf = ownUses ? pooled(shippedUses, ownUses) : shippedUses
    for (const [name, verbs] of readSections(valency)) {
      for (const verb of verbs) this.frames.set(verb, FRAMES[name] ?? TRANSITIVE)
    }
    for (const [name, words] of readSections(wordLists)) {
      this.lists.set(name, new Set(words))
      const endings = words.flatMap((word) => (word.startsWith('-') ? word.slice(1) : []))
      if (endings.length > 0) this.endings.set(name, new Set(endings))
    }
    for (const entry of this.lists.get('adverb')!) {
      const [adjective = '', adverb = regularAdverb(adjective)] = entry.split('=')
      this.adverbs.set(adjective, adverb)
      this.adverbForms.add(adverb)
    }
  }

  /** Whether the list has the word, or an ending of it. */
  is(name: ListName, word: string): boolean {
    if (this.lists.get(name)!.has(word)) return true
    const endings = this.endings.get(name)
    if (!endings) return false
    for (let length = Math.min(word.length, LONGEST_ENDING); length > 0; length--) {
      if (endings.has(word.slice(-length))) return true
    }
    return false
  }

  /** Stricter: an ending counts only as a word of its own, so -用 fits 業務用 and not 費用. */
  isToken(name: ListName, { normal, pos1 }: Token): boolean {
    const list = this.lists.get(name)!
    return list.has(normal) || (pos1 !== '一般' && list.has(`-${normal}`))
  }

  count(word: string, way: string): number {
    return this.usesOf(word).get(way) ?? 0
  }

  /** How often a verb is used in a way, for each of its active uses. */
  share(verb: string, way: string): number {
    return this.count(verb, way) / (this.count(verb, 'する') + 1)
  }

  /** The same for a noun, among its uses with a particle. */
  nounShare(noun: string, way: string): number {
    return this.count(noun, way) / (sum(NOUN_MARKERS.map((marker) => this.count(noun, marker))) + 1)
  }

  takes(verb: string, particle: string): boolean {
    return this.share(verb, particle) >= USUAL_SHARE
  }

  /** Of the nouns that the corpus links to this verb's noun by の, the share that it also has as the verb's object. */
  linkedAsObject(verb: string): number {
    return getOrCreate(this.knownLinks, verb, () => {
      const linked = [...this.usesOf(verb).keys()].filter((way) => /.の$/.test(way))
      const objects = linked.filter((way) => this.count(verb, `${way.slice(0, -1)}を`) > 0)
      return (objects.length + 0.5) / (linked.length + 2)
    })
  }

  /**
   * Whether a noun is often enough a verb to name an act: 点検, but not 設備. A project's counts are left out, as
   * they are of verbs alone.
   */
  isAction(noun: string): boolean {
    const count = (word: string, way: string) => this.shippedUses(word).get(way) ?? 0
    return count(`${noun}する`, 'する') > Math.max(2, count(noun, 'を') / 3)
  }

  /** As valency.txt lists it, or else as the corpus shows it. */
  frameOf(verb: string): Frame {
    return getOrCreate(
      this.knownFrames,
      verb,
      () => this.frames.get(verb.replace(/(?<=..)する$/, '')) ?? this.minedFrame(verb),
    )
  }

  private minedFrame(verb: string): Frame {
    const share = (way: string) => this.share(verb, way)
    if (this.count(verb, 'する') < FEW_USES) return verb.endsWith('化する') ? FRAMES.either! : TRANSITIVE
    if (share('を') + share('される') < USUAL_SHARE) {
      if (this.takes(verb, 'と')) return FRAMES.と!
      if (this.takes(verb, '自')) return FRAMES.intransitive!
      return share('に') > 2 * USUAL_SHARE ? FRAMES['person-に']! : FRAMES.activity!
    }
    // A verb that is often passive has no need of an intransitive use.
    if ((this.takes(verb, '自') && !this.takes(verb, 'される')) || verb.endsWith('化する'))
      return FRAMES.either!
    if (share('@に') > Math.max(share('@を'), USUAL_SHARE / 2)) return FRAMES.にを!
    return share('に') > 1.5 * USUAL_SHARE ? FRAMES.place! : TRANSITIVE
  }

  /** Whether some modifier becomes this adverb, or it asks how. */
  isAdverb(text: string): boolean {
    return /的に$|^どう$/.test(text) || this.adverbForms.has(text)
  }

  /** 大きな → 大きく; undefined where the modifier has no adverb of the same meaning. */
  adverbOf(modifier: string): string | undefined {
    const isRegular = /^[^ぁ-ん]+的な$/.test(modifier) && !this.is('no-adverb', modifier)
    return this.adverbs.get(modifier) ?? (isRegular ? regularAdverb(modifier) : undefined)
  }
}

const regularAdverb = (adjective: string) => adjective.slice(0, -1) + (adjective.endsWith('い') ? 'く' : 'に')
