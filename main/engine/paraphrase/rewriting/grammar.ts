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
  /** What a の-phrase before its noun is, where that is not the target. */
  genitive?: 'agent' | 'goal' | 'unclear'
}

const TRANSITIVE: Frame = { target: 'を' }

const FRAMES: Record<string, Frame> = {
  intransitive: { standsAlone: true },
  activity: {},
  either: { target: 'を', standsAlone: true },
  に: { target: 'に', genitive: 'agent' },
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

/** Words, and endings, which are written with a leading hyphen. */
export class WordList {
  private readonly words: Set<string>
  private readonly endings: string[]

  constructor(entries: readonly string[] = []) {
    this.words = new Set(entries)
    this.endings = entries.filter((entry) => entry.startsWith('-')).map((entry) => entry.slice(1))
  }

  has(word: string): boolean {
    return this.words.has(word) || this.endings.some((ending) => word.endsWith(ending))
  }

  /** Stricter: an ending counts only as a word of its own, so -用 fits 業務用 and not 費用. */
  hasToken({ normal, pos1 }: Token): boolean {
    return this.words.has(normal) || (pos1 !== '一般' && this.words.has(`-${normal}`))
  }
}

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

/** The word lists of resources/lexicon/valency.txt and modifiers.txt, ready for look-up. */
export class Grammar {
  readonly manner: WordList
  readonly notBySize: WordList
  readonly attributes: WordList
  readonly nonArguments: WordList
  readonly states: WordList
  readonly settings: WordList
  readonly people: WordList
  readonly bodies: WordList
  readonly notPeople: WordList
  private readonly noAdverb: WordList
  private readonly frames = new Map<string, Frame>()
  private readonly adverbs = new Map<string, string>()

  constructor(valency: string, modifiers: string) {
    for (const [name, verbs] of readSections(valency)) {
      for (const verb of verbs) this.frames.set(verb, FRAMES[name] ?? TRANSITIVE)
    }
    const lists = readSections(modifiers)
    for (const entry of lists.get('adverb') ?? []) {
      const [adjective = '', adverb = regularAdverb(adjective)] = entry.split('=')
      this.adverbs.set(adjective, adverb)
    }
    this.manner = new WordList(lists.get('manner'))
    this.noAdverb = new WordList(lists.get('no-adverb'))
    this.notBySize = new WordList(lists.get('not-by-size'))
    this.attributes = new WordList(lists.get('attribute'))
    this.nonArguments = new WordList(lists.get('not-an-argument'))
    this.states = new WordList(lists.get('states'))
    this.settings = new WordList(lists.get('setting'))
    this.people = new WordList(lists.get('people'))
    this.bodies = new WordList(lists.get('bodies'))
    this.notPeople = new WordList(lists.get('not-people'))
  }

  frameOf(verb: string): Frame {
    return this.frames.get(verb.replace(/(?<=..)する$/, '')) ?? TRANSITIVE
  }

  /** 大きな → 大きく; undefined where the modifier has no adverb of the same meaning. */
  adverbOf(modifier: string): string | undefined {
    const isRegular = /^[^ぁ-ん]+的な$/.test(modifier) && !this.noAdverb.has(modifier)
    return this.adverbs.get(modifier) ?? (isRegular ? regularAdverb(modifier) : undefined)
  }
}

const regularAdverb = (adjective: string) => adjective.slice(0, -1) + (adjective.endsWith('い') ? 'く' : 'に')
