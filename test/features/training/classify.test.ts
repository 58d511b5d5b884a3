import { expect, test } from 'vitest'
import { PAPER_METHODS } from '../../../main/engine/classify/methods'
import { range } from '../../../main/engine/collections'
import { handInstances } from '../../engine/classify/support'
import { mekiki, mekikiJson } from '../../support/cli'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

function files(source: object[], target: object[]) {
  const folder = scratch()
  return [
    '--source',
    folder.write('source.jsonl', toJsonLines(source)),
    '--target',
    folder.write('target.jsonl', toJsonLines(target)),
  ]
}

const asWord = (word: string, instances) =>
  instances.map((instance) => ({ ...instance, word, id: word + instance.id }))

test('predict labels the target in its order, whatever labels it came with', () => {
  const target = handInstances(20, { seed: 1 })
  const predictions = mekikiJson([
    'predict',
    ...files(
      handInstances(100),
      target.map((row) => ({ ...row, label: 'wrong' })),
    ),
  ])
  expect(predictions).toMatchObject(target.map(({ id, label }) => ({ id, label })))
})

test('predict reads a CSV with its own column names', () => {
  const folder = scratch()
  const source = folder.write('source.csv', '本文,分類\n雨が降る,天気\n試合に勝つ,運動\n')
  const target = folder.write('target.csv', '本文\n明日の試合\n')
  const columns = ['--text-column', '本文', '--label-column', '分類']
  expect(mekikiJson(['predict', '--source', source, '--target', target, ...columns])).toMatchObject([
    { id: '1', label: '運動' },
  ])
})

test('fault: a word that the source lacks gets no label, and an explanation', () => {
  const target = [...handInstances(1), ...asWord('足', handInstances(1))]
  const { status, stdout, stderr } = mekiki(['predict', '--json', ...files(handInstances(30), target)])
  expect(status).toBe(0)
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).label),
  ).toEqual([target[0].label, null])
  expect(stderr).toMatch(/no labelled instance in the source.*足/)
})

test('suspects puts a changed label first', () => {
  const instances = handInstances(100)
  const original = instances[7].label
  instances[7].label = original === 'hand' ? 'help' : 'hand'
  const rows = mekikiJson(['suspects', '-'], toJsonLines(instances))
  expect(rows.map(({ id }) => id)).toEqual(instances.map(({ id }) => id))
  expect(rows.toSorted((a, b) => b.score - a.score)[0]).toMatchObject({
    id: 'a7',
    suggested: original,
    reasons: ['mislabelled'],
  })
})

test('misleading gives each word the same gains alone as among others on several threads', () => {
  const sides = range(6).map((seed) =>
    [handInstances(40, { seed, noise: 0.5 }), handInstances(200, { seed: seed + 10 })].map((side) =>
      asWord(`w${seed}`, side),
    ),
  )
  const gainsOf = (some) =>
    mekikiJson([
      'misleading',
      '--method',
      'Base-S',
      ...files(
        some.flatMap(([source]) => source),
        some.flatMap(([, target]) => target),
      ),
    ])
  const together = gainsOf(sides)
  expect(together.slice(-40)).toEqual(gainsOf(sides.slice(-1)))
  expect(together.some(({ gain }) => gain > 0)).toBe(true)
})

test('compare averages over the words, then over the pairs of domains', () => {
  const rows = (word: string, domain: string, labels: string) =>
    Array.from(labels, (label, at) => ({ text: `文${domain}${at}`, word, domain, label }))
  const instances = [
    ...rows('u', 'a', 'xxy'),
    ...rows('u', 'b', 'xyyy'),
    ...rows('v', 'a', 'x'),
    ...rows('v', 'b', 'xx'),
    ...rows('v', 'c', 'y'),
  ]
  const [{ methods }] = mekikiJson(['compare', '-', '--method', 'mfs'], toJsonLines(instances))
  // a→b: (1/4 + 1) / 2. b→a: (1/3 + 1) / 2. The four pairs with c: 0.
  expect(methods.MFS.accuracy).toBeCloseTo((5 / 8 + 2 / 3) / 6)
})

test('compare runs the ten methods and the default model, and marks an oracle as one', () => {
  const input = toJsonLines([...handInstances(40), ...handInstances(40, { seed: 1, domain: 'b' })])
  expect(Object.keys(mekikiJson(['compare', '-'], input)[0].methods)).toEqual([...PAPER_METHODS, 'default'])
  expect(mekiki(['compare', '-', '--all'], input).stdout).toMatch(/^Mislead-oracle .* oracle: /m)
})

const unlabelled = handInstances(3).map((row) => ({ ...row, label: undefined }))
const distinct = handInstances(201).map((row) => ({ ...row, label: row.id }))

test.each([
  ['predict', unlabelled, unlabelled, /source\.jsonl: no instance has a label/],
  ['predict', handInstances(3), asWord('足', unlabelled), /source\.jsonl: no word of the target/],
  ['predict', distinct, unlabelled, /source\.jsonl:201: .*201 different labels/],
  ['predict', handInstances(3), [{ text: '手', start: 0, end: 5 }], /target\.jsonl:1: .*not a span/],
  ['misleading', handInstances(3), unlabelled, /target\.jsonl: no instance has a label/],
  ['misleading --all', handInstances(10_001), handInstances(3), /source\.jsonl: .*the limit is 10000/],
])('%s explains in one line what it cannot do (%#)', (command, source, target, message) => {
  const { status, stdout, stderr } = mekiki([...command.split(' '), ...files(source, target)])
  expect({ status, stdout, lines: stderr.trim().split('\n').length }).toEqual({
    status: 1,
    stdout: '',
    lines: 1,
  })
  expect(stderr).toMatch(message)
})

test('compare explains that it needs two domains', () => {
  expect(mekiki(['compare', '-'], toJsonLines(handInstances(5))).stderr).toMatch(/two or more domains/)
})

test('compare does not learn from copies of the texts that it scores', () => {
  const noise = (seed: number) => handInstances(150, { seed, noise: 1 })
  const copies = noise(0).map((instance) => ({ ...instance, domain: 'b', text: `${instance.text} ` }))
  const others = ['a', 'b'].flatMap((domain, at) =>
    noise(at + 1)
      .slice(0, 20)
      .map((instance) => ({ ...instance, domain })),
  )
  const compare = ['compare', '-', '--method', 'default']
  expect(
    mekikiJson(compare, toJsonLines([...noise(0), ...copies, ...others]))[0].methods.default.accuracy,
  ).toBeLessThan(0.42)
  expect(mekiki(compare, toJsonLines([...noise(0), ...copies])).stderr).toContain(
    'nothing is left to learn from',
  )
})
