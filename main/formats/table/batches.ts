/** Takes items until `isEnough`, and gives them with a stream that starts over from the first. */
export async function peek<Item>(
  source: AsyncIterable<Item>,
  isEnough: (head: Item[]) => boolean,
): Promise<{ head: Item[]; all: AsyncIterable<Item> }> {
  const iterator = source[Symbol.asyncIterator]()
  const head: Item[] = []
  while (!isEnough(head)) {
    const next = await iterator.next()
    if (next.done) break
    head.push(next.value)
  }
  async function* all() {
    try {
      yield* head
      yield* { [Symbol.asyncIterator]: () => iterator }
    } finally {
      await iterator.return?.()
    }
  }
  return { head, all: all() }
}

/** `peek` for batches: the head is their first `count` items or more. */
export async function peekItems<Item>(batches: AsyncIterable<Item[]>, count: number) {
  const { head, all } = await peek(batches, (taken) => taken.flat().length >= count)
  return { head: head.flat() as Item[], all }
}

export async function* oneBatch<Item>(items: Item[]): AsyncIterable<Item[]> {
  yield items
}
