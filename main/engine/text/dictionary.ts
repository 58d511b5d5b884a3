import { firstIndex } from '../collections'

/** A word's grammar in IPADIC's terms. A field that does not apply is ''. */
export interface Tag {
  /** 名詞, 動詞, 助詞 … */
  pos: string
  /** Ever finer kinds of `pos`: サ変接続, 自立, 格助詞 … */
  pos1: string
  pos2: string
  pos3: string
  /** 一段, 五段・カ行イ音便 … */
  conjugationType: string
  /** 基本形, 連用形 … */
  conjugationForm: string
}

/** How to guess a word that starts with one kind of character: kanji, katakana, digits … */
export interface CharacterKind {
  /** Guess even where the dictionary has a word. */
  alwaysGuess: boolean
  /** The guess covers the whole run of such characters, not just the first. */
  takesRun: boolean
  /** The entries to try, as an entry range. */
  entries: number
}

export interface DictionaryHeader {
  tags: Tag[]
  characterKinds: CharacterKind[]
  contextCount: number
  /** Entries from here on are guesses: they have a tag but no spelling. */
  knownCount: number
}

/** The arrays of a compiled dictionary, in the order of its file. */
export const SECTIONS = {
  /** A double-array trie of the surfaces: parent slot, base of the children and entry range for each slot. */
  trie: Int32Array,
  /** By UTF-16 unit: its label in the trie, or 0 if no word has it. */
  labels: Uint16Array,
  /** By UTF-16 unit: an index into `characterKinds`. */
  kinds: Uint8Array,
  /** At `next context * contextCount + previous context`. */
  connectionCosts: Int16Array,
  /** By entry: `cost << 16 | context`. */
  costsAndContexts: Int32Array,
  tagIds: Uint16Array,
  surfaceIds: Int32Array,
  lemmaIds: Int32Array,
  readingIds: Int32Array,
  /** Every surface, lemma and reading, sorted and joined. A word id is a rank in this order. */
  wordUnits: Uint16Array,
  wordStarts: Int32Array,
}
export type Sections = { [Name in keyof typeof SECTIONS]: InstanceType<(typeof SECTIONS)[Name]> }

export const TRIE_STRIDE = 3
/** An entry range is `first << RANGE_BITS | count`. */
export const RANGE_BITS = 5
/** The word id of a spelling that the dictionary lacks. */
export const NO_WORD = -1

/** The file is the byte length of each part, then the parts: the header as JSON, and the sections. */
const PART_COUNT = 1 + Object.keys(SECTIONS).length
const aligned = (bytes: number) => Math.ceil(bytes / 4) * 4

export function encodeDictionary(header: DictionaryHeader, sections: Sections): Uint8Array {
  const names = Object.keys(SECTIONS) as (keyof Sections)[]
  const parts = [new TextEncoder().encode(JSON.stringify(header)), ...names.map((name) => sections[name])]
  const all = [Int32Array.from(parts, (part) => part.byteLength), ...parts]
  const file = new Uint8Array(all.reduce((total, part) => total + aligned(part.byteLength), 0))
  let offset = 0
  for (const part of all) {
    file.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), offset)
    offset += aligned(part.byteLength)
  }
  return file
}

function decodeDictionary(buffer: ArrayBuffer): { header: DictionaryHeader; sections: Sections } {
  const [headerBytes = 0, ...sectionBytes] = new Int32Array(buffer, 0, PART_COUNT)
  const json = new TextDecoder().decode(new Uint8Array(buffer, 4 * PART_COUNT, headerBytes).slice())
  let offset = 4 * PART_COUNT + aligned(headerBytes)
  const sections = Object.entries(SECTIONS).map(([name, View], index) => {
    const view = new View(buffer, offset, sectionBytes[index]! / View.BYTES_PER_ELEMENT)
    offset += aligned(view.byteLength)
    return [name, view]
  })
  return { header: JSON.parse(json), sections: Object.fromEntries(sections) }
}

/**
 * IPADIC, compiled. An entry is one inflected form of one word. Entries are numbered from 0, in the order of
 * their surfaces. It is read-only, so threads can share `buffer`.
 */
export class Dictionary {
  readonly header: DictionaryHeader
  readonly sections: Sections
  readonly entryCount: number
  readonly wordCount: number
  private readonly spellings: (string | undefined)[] = []

  constructor(readonly buffer: ArrayBufferLike) {
    const { header, sections } = decodeDictionary(buffer as ArrayBuffer)
    this.header = header
    this.sections = sections
    this.entryCount = sections.tagIds.length
    this.wordCount = sections.wordStarts.length - 1
  }

  isKnown(entry: number): boolean {
    return entry < this.header.knownCount
  }

  tag(entry: number): Tag {
    return this.header.tags[this.sections.tagIds[entry]!]!
  }

  surface(entry: number): string {
    return this.word(this.sections.surfaceIds[entry]!)
  }

  /** The word id of the entry's lemma; NO_WORD for a guess. */
  lemmaId(entry: number): number {
    return this.sections.lemmaIds[entry]!
  }

  lemma(entry: number): string {
    return this.word(this.lemmaId(entry))
  }

  /** In katakana. */
  reading(entry: number): string {
    return this.word(this.sections.readingIds[entry]!)
  }

  /** The spelling of a word id; '' for NO_WORD. */
  word(id: number): string {
    if (id === NO_WORD) return ''
    // Sized at first use, as an array that grows by leaps turns into a slow table.
    this.spellings.length ||= this.wordCount
    return (this.spellings[id] ??= this.spell(id))
  }

  wordId(text: string): number {
    const id = firstIndex(this.wordCount, (other) => this.spell(other) >= text)
    return id < this.wordCount && this.spell(id) === text ? id : NO_WORD
  }

  /** The entries spelt exactly so. */
  entriesOf(surface: string): number[] {
    return this.entriesBetween(surface, `${surface}\0`)
  }

  entriesStartingWith(prefix: string): number[] {
    return this.entriesBetween(prefix, `${prefix}\uffff`)
  }

  /** The first entry tried for an unknown word that starts with this character. */
  guessFor(character: string): number {
    return this.header.characterKinds[this.sections.kinds[character.charCodeAt(0)]!]!.entries >> RANGE_BITS
  }

  /** The known entries whose tag passes. It takes milliseconds, as each of the few tags is tested once. */
  entriesTagged(isWanted: (tag: Tag) => boolean): number[] {
    const wanted = this.tableByTag((tag) => Number(isWanted(tag)))
    const entries: number[] = []
    for (let entry = 0; entry < this.header.knownCount; entry++) if (wanted[entry]) entries.push(entry)
    return entries
  }

  /** A lookup table with a byte for each entry, guesses included. */
  tableByTag(valueOf: (tag: Tag) => number): Uint8Array {
    const { tagIds } = this.sections
    const values = Uint8Array.from(this.header.tags, valueOf)
    const table = new Uint8Array(tagIds.length)
    for (let entry = 0; entry < table.length; entry++) table[entry] = values[tagIds[entry]!]!
    return table
  }

  private spell(id: number): string {
    const { wordUnits, wordStarts } = this.sections
    let text = ''
    for (let i = wordStarts[id]!; i < wordStarts[id + 1]!; i++) text += String.fromCharCode(wordUnits[i]!)
    return text
  }

  private entriesBetween(firstSurface: string, endSurface: string): number[] {
    const firstFrom = (text: string) =>
      firstIndex(this.header.knownCount, (entry) => this.surface(entry) >= text)
    const first = firstFrom(firstSurface)
    return Array.from({ length: firstFrom(endSurface) - first }, (_, index) => first + index)
  }
}
