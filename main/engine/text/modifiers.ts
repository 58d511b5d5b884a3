import { type Chunk, type Chunker, Kind, Mark, NONE } from './bunsetsu'
import { Ending } from './word-classes'

/** How many bunsetsu ahead a head is looked for. */
const REACH = 24

const isNominal = ({ kind }: Chunk) => kind === Kind.Noun || kind === Kind.Copula
const isPredicate = ({ kind }: Chunk) => kind !== Kind.Noun && kind !== Kind.Other

function modifiesNoun({ ending, kind }: Chunk): boolean {
  if (ending === Ending.Parallel) return kind === Kind.Noun
  return ending === Ending.No || ending === Ending.Attributive || ending === Ending.Plain
}

/** 大きな, 新しい, 重要な: a modifier that passes over other modifiers and takes nothing itself. */
const isAttribute = (chunk: Chunk) => chunk.kind !== Kind.Verb && modifiesNoun(chunk)

function suits(dependent: Chunk, head: Chunk): boolean {
  if (head.depth > dependent.endDepth && head.endDepth > dependent.endDepth) return false
  if (modifiesNoun(dependent)) return isNominal(head) && !(head.kind === Kind.Copula && isAttribute(head))
  // AとB, A、B
  if (
    dependent.ending === Ending.To ||
    (dependent.ending === Ending.BareNoun && head.word === dependent.word)
  ) {
    return isNominal(head) || isPredicate(head)
  }
  if (!isPredicate(head)) return false
  // A topic or a clause reaches past relative clauses.
  const reachesFar = dependent.ending === Ending.Wa || (dependent.marks & Mark.Comma) !== 0
  if (reachesFar) return !modifiesNoun(head)
  return dependent.ending === Ending.Adverbial || !isAttribute(head)
}

/** Gives a head, by rule, to each bunsetsu that has none and does not end a sentence. */
export function attachModifiers({ chunks, count }: Chunker): void {
  for (let index = count - 2; index >= 0; index--) {
    const chunk = chunks[index]!
    if (chunk.head !== NONE || (chunk.marks & Mark.Stop && !(chunk.marks & Mark.Close))) continue
    let head = index + 1
    for (let step = 0; step < REACH && chunks[head]!.head !== NONE && !suits(chunk, chunks[head]!); step++) {
      head = chunks[head]!.head
    }
    chunk.head = head
  }
}
