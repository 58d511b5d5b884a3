import { type Chunker, Kind, NONE } from './bunsetsu'
import { Ending } from './word-classes'

/** Gives each case-marked noun the next verb as its head. */
export function attachArguments({ chunks, count }: Chunker): void {
  let verb = NONE
  for (let index = count - 1; index >= 0; index--) {
    const chunk = chunks[index]!
    if (chunk.kind === Kind.Verb) verb = index
    if (chunk.particle === NONE || verb === NONE) continue
    chunk.head = verb
    if (chunk.particleCase === Ending.Wo) chunks[verb]!.object = chunk.content
  }
}
