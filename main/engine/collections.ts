export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    // An empty array would make room for 17 at its first push, and many groups hold one.
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key)
  if (value === undefined) map.set(key, (value = create()))
  return value
}

export function sum(values: Iterable<number>): number {
  let total = 0
  for (const value of values) total += value
  return total
}

export const mean = (values: ArrayLike<number> & Iterable<number>) => sum(values) / values.length

export const range = (length: number) => Array.from({ length }, (_, index) => index)

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0)

/** The first index below `count` that passes `isReached`, which must hold for every later index too. */
export function firstIndex(count: number, isReached: (index: number) => boolean): number {
  let [low, high] = [0, count]
  while (low < high) {
    const middle = (low + high) >> 1
    if (isReached(middle)) high = middle
    else low = middle + 1
  }
  return low
}
