import { expect, test } from 'vitest'
import { influencedTargets, tellingWords } from '../../../main/engine/classify/evidence'
import { mostUsefulToLabel } from '../../../main/engine/classify/labelling-order'
import { findSuspects } from '../../../main/engine/classify/suspects/find-suspects'
import { handInstances, transfer } from './support'

const hand = (text: string, label?: string) => ({
  id: text,
  text,
  label,
  start: text.indexOf('手'),
  end: text.indexOf('手') + 1,
})

test('changed labels are flagged, with the label they had', async () => {
  const clean = handInstances(200)
  const changed = [3, 50, 120]
  const source = clean.map((instance, at) =>
    changed.includes(at) ? { ...instance, label: instance.label === 'help' ? 'hand' : 'help' } : instance,
  )
  const { problem, examples } = await transfer(source, [])
  const flagged = findSuspects(problem, examples).suspects.filter(({ isMislabelled }) => isMislabelled)
  expect(flagged.map(({ row, suggested }) => [row, suggested])).toEqual(
    changed.map((at) => [at, clean[at].label]),
  )
})

test('being unlike the target is kept apart from being mislabelled', async () => {
  const source = handInstances(200)
  const target = handInstances(300, { seed: 1 }).filter(({ label }) => label !== 'help')
  const { problem, examples, targetRows } = await transfer(source, target)
  const suspects = findSuspects(problem, examples, { targetRows }).suspects
  const unlike = suspects.filter(({ isUnlikeTarget }) => isUnlikeTarget)
  expect(new Set(unlike.map(({ row }) => source[row].label))).toEqual(new Set(['help']))
  expect(suspects.some(({ isMislabelled }) => isMislabelled)).toBe(false)
})

test('duplicates with different labels name one another, and the odd one out is the suspect', async () => {
  const twins = [hand('PCに手を置く', 'hand'), hand('ＰＣに手を置く ', 'hand'), hand('pcに手を置く', 'help')]
  const { problem, examples } = await transfer([...twins, ...handInstances(60)], [])
  const [first, second, third] = findSuspects(problem, examples).suspects
  expect([first.conflicts, second.conflicts, third.conflicts]).toEqual([[2], [2], [0, 1]])
  expect(third).toMatchObject({ isMislabelled: true, suggested: 'hand' })
  expect(first.isMislabelled).toBe(false)
})

test('two spans of one text are not duplicates', async () => {
  const text = '手を洗って手を貸す'
  const { problem, examples } = await transfer(
    [hand(text, 'hand'), { ...hand(text, 'help'), start: 5, end: 6 }],
    [],
  )
  expect(findSuspects(problem, examples).suspects.flatMap(({ conflicts }) => conflicts)).toEqual([])
})

test.each([[['a']], [['a', 'a', 'a']], [['a', 'b']], [['a', 'a', 'a', 'b']]])(
  'fault: the labels %j each get a score',
  async (labels) => {
    const source = handInstances(labels.length).map((instance, at) => ({ ...instance, label: labels[at] }))
    const { problem, examples, targetRows } = await transfer(source, handInstances(1, { seed: 1 }))
    const suspects = findSuspects(problem, examples, { targetRows }).suspects
    expect(suspects.map(({ score, unlikeness }) => score >= 0 && score < 1 && unlikeness > 0)).toEqual(
      labels.map(() => true),
    )
  },
)

test('an instance sways the target instances that share its rare cue', async () => {
  const source = [
    hand('母が手を拭く。', 'means'),
    ...handInstances(60).filter(({ label }) => label !== 'means'),
    hand('別の手がある', 'means'),
  ]
  const { problem, examples, targetRows } = await transfer(source, [
    ...handInstances(10, { seed: 1 }),
    hand('父が手を拭く。'),
  ])
  expect(influencedTargets(problem, examples, 0, targetRows, 3)[0]).toMatchObject({
    row: targetRows.at(-1),
    with: 'means',
  })
})

test('what the model has never seen is most useful to label, but only once', async () => {
  const novel = [hand('町で父が手を染める。'), hand('町で父が手を染める。')]
  const { problem, examples, targetRows } = await transfer(handInstances(100), [
    ...handInstances(20, { seed: 1 }),
    ...novel,
  ])
  const order = mostUsefulToLabel(problem, examples, targetRows).map(({ row }) => row)
  expect([order[0], order.at(-1)]).toEqual(targetRows.slice(-2))
  expect(order.toSorted((a, b) => a - b)).toEqual(targetRows)
})

test('the telling words lean to the domain that has them', async () => {
  const target = handInstances(60, { seed: 1 }).map((instance) => ({
    ...instance,
    text: `${instance.text}裁判`,
  }))
  const { problem, sourceRows, targetRows } = await transfer(handInstances(60), target)
  const [first] = tellingWords(problem, sourceRows, targetRows, 4)
  expect(first).toMatchObject({ word: '裁判', source: 0, target: 60 })
  expect(first.z).toBeGreaterThan(2)
})
