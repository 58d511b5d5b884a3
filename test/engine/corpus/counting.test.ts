import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Interner } from '../../../main/engine/corpus/strings'
import { Tally } from '../../../main/engine/corpus/tally'
import { TripleTable } from '../../../main/engine/corpus/triple-table'
import { packTally, packTriples, unpackTally, unpackTriplesInto } from '../../../main/formats/corpus/packing'

function contentsOf(tally: Tally) {
  return [...tally.keys.keys()].sort().map((key) => {
    const [row, samples] = [tally.keys.get(key), []]
    tally.forEachSample(row, (...sample) => samples.push(sample))
    return { key, count: tally.count(row), samples }
  })
}

function tallyOf(hits) {
  const tally = new Tally(20)
  for (const [key, rank] of hits) {
    tally.addCounts(tally.rowOf(key), 1, 0)
    tally.offer(tally.rowOf(key), rank, rank + 1, rank + 2)
  }
  return tally
}

test('a sample is the lowest distinct ranks, however the hits are divided, and survives packing', () => {
  const hits = fc.array(fc.tuple(fc.constantFrom('a', 'b', '影\t響'), fc.nat(200)), {
    maxLength: 400,
    size: 'max',
  })
  const property = fc.property(hits, fc.nat(400), (all, cut) => {
    const merged = tallyOf(all.slice(cut))
    merged.add(unpackTally(packTally(tallyOf(all.slice(0, cut))), 'phrases'), (id) => id)
    const expected = [...new Set(all.map(([key]) => key))].sort().map((key) => {
      const ranks = all.filter(([other]) => other === key).map(([, rank]) => rank)
      const lowest = [...new Set(ranks)].sort((a, b) => a - b).slice(0, 20)
      return { key, count: ranks.length, samples: lowest.map((rank) => [rank, rank + 1, rank + 2]) }
    })
    expect(contentsOf(merged)).toEqual(expected)
  })
  fc.assert(property, { seed: 1 })
})

test('triple counts equal those of a Map, in a fixed order, and survive packing', () => {
  const words = Array.from({ length: 40 }, (_, id) => `w${String((id * 7) % 40).padStart(2, '0')}`)
  const triples = fc.array(fc.tuple(fc.nat(39), fc.nat(3), fc.nat(9)), { maxLength: 2000, size: 'max' })
  const property = fc.property(triples, fc.constantFrom(1, 2), (all, minCount) => {
    const [table, copy, copied, expected] = [new TripleTable(), new TripleTable(), new Interner(), new Map()]
    for (const [n, c, v] of all) {
      table.add(n, c, v)
      const key = `${words[v]} ${words[c]} ${words[n]}`
      expected.set(key, (expected.get(key) ?? 0) + 1)
    }
    unpackTriplesInto(copy, copied, packTriples(table, words))
    const { words: used, n, c, v, count } = copy.toCounts(copied.texts, minCount)
    expect(
      Array.from(count, (times, row) => `${used[v[row]]} ${used[c[row]]} ${used[n[row]]},${times}`),
    ).toEqual(
      [...expected]
        .filter(([, times]) => times >= minCount)
        .map(String)
        .sort(),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 30 })
})

test('damaged bytes are read or refused as damaged, and nothing else', () => {
  const table = new TripleTable()
  table.add(0, 1, 2)
  const readers = [
    [
      packTally(
        tallyOf([
          ['a', 1],
          ['b', 2],
        ]),
        { withSamples: true },
      ),
      (bytes) => unpackTally(bytes, 'phrases'),
    ],
    [
      packTriples(table, ['n', 'c', 'v']),
      (bytes) => unpackTriplesInto(new TripleTable(), new Interner(), bytes),
    ],
  ]
  const faults = new Set()
  const property = fc.property(
    fc.constantFrom(...readers),
    fc.nat(),
    fc.nat(255),
    ([sound, read], at, byte) => {
      const bytes = Buffer.from(sound)
      bytes[at % bytes.length] = byte
      try {
        read(bytes)
      } catch (error) {
        faults.add(error.message)
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1000 })
  expect([...faults]).toEqual(['the corpus stored in the project is damaged; restore a backup'])
})
