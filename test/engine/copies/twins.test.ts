import { expect, test } from 'vitest'
import { markedText } from '../../../main/engine/classify/content-keys'
import { range } from '../../../main/engine/collections'
import { findTwins } from '../../../main/engine/copies/twins'
import { seededRandom } from '../../../main/engine/random'
import { lightEdits } from '../../support/edited-copies'
import { topicRows } from '../../support/topics'

const RAIN = '昨日からの長雨が、運動会の日程に大きな影響を与えた。'
const KETTLE = 'The kettle stopped working after three weeks of light use.'
const areTwins = (a: string, b: string) => findTwins([a, b]).map((twin) => twin?.at)

test.each([
  [RAIN, '昨日からの長雨が 運動会の日程に大きな影響を与えた！'],
  [RAIN, '昨日からの長雨が、運動会の日程に大きな映響を与えた。'],
  [RAIN, '昨日からの長雨が、コンサートの日程に大きな影響を与えた。'],
  [RAIN, '昨日からの長雨が、運動会の日程に影響を与えた。'],
  [RAIN, `【再掲】${RAIN}`],
  [KETTLE, 'ＴＨＥ kettle stopped working, after three weeks of light use'],
  [KETTLE, 'The ketle stopped wroking after three weeks of light use.'],
  [KETTLE, 'The kettle stopped working after three weeks of occasional use.'],
  [KETTLE, `RT @someone: ${KETTLE}`],
  ['👍👍', '👍 👍'],
])('%s has the copy %s', (a, b) => expect(areTwins(a, b)).toEqual([1, 0]))

test.each([
  ['売上高は123億円（前期比5.2％増）となりました。', '売上高は87億円（前期比1.9％増）となりました。'],
  ['Your order 48213 will arrive on 12 May.', 'Your order 77120 will arrive on 30 May.'],
  ['very good film', 'very dull film'],
  ['たまに生卵も入れちゃいます。', 'グミもたまに食べちゃいます。'],
  [RAIN + KETTLE, `${RAIN}Nobody answered when I rang the shop about it.`],
  ['？？？', '！！！'],
])('%s is no copy of %s', (a, b) => expect(areTwins(a, b)).toEqual([undefined, undefined]))

test('texts that fill one place of a template are not copies, though a copy of one of them is', () => {
  const texts = ['木星', '将棋', '台風', '選挙', '野球'].map(
    (topic) => `百科事典に${topic}に関する記事があります。`,
  )
  const twins = findTwins([...texts, '百科事典に台風に関する記事がありす。'])
  expect(twins.map((twin) => twin?.at)).toEqual([undefined, undefined, 5, undefined, undefined, 2])
})

test('another span of one sentence is no copy, and nor is another second text', () => {
  const text = '手を洗ってから、手の甲にクリームを薄く塗ってください。'
  const spans = [
    { text, start: 0, end: 1 },
    { text, start: 8, end: 9 },
    { text: `なお、${text}`, start: 11, end: 12 },
  ]
  expect(findTwins(spans.map(markedText)).map((twin) => twin?.at)).toEqual([undefined, 2, 1])
  const pairs = ['雨が降った。', '晴れていた。', '雨が降った'].map((text2) => ({
    text: RAIN.repeat(3),
    text2,
  }))
  expect(findTwins(pairs.map(markedText)).map((twin) => twin?.at)).toEqual([2, undefined, 0])
})

test('against other texts, only those are twins, and the closest is given', () => {
  const slip = RAIN.replace('影', '映')
  const twins = findTwins([RAIN, KETTLE, KETTLE], [`【再掲】${slip}`, slip, '別の話です。'])
  expect(twins).toEqual([{ at: 1, similarity: expect.closeTo(0.95, 2) }, undefined, undefined])
})

const sentences = topicRows({ count: 1500, domain: 'news' }).map(({ text }) => text)
const documents = range(50).map((at) => sentences.slice(30 * at, 30 * at + 30).join(''))
const edits = Object.values(lightEdits(seededRandom(1), sentences))

test.each([
  ['sentences', sentences],
  ['documents', documents],
])('edited %s are found, and no others', (_, texts) => {
  const copies = texts.slice(0, texts.length / 5).map((text, at) => edits[at % edits.length](text))
  const twins = findTwins([...copies, ...texts])
  const found = copies.filter((_, at) => twins[at]?.at === copies.length + at)
  expect(found.length / copies.length).toBeGreaterThanOrEqual(0.95)
  expect(twins.slice(2 * copies.length).filter(Boolean)).toEqual([])
})

test('thousands of edits of one text are no template', () => {
  const twins = findTwins([RAIN, ...range(3000).map((at) => edits[at % 3](RAIN))])
  expect(twins.filter(Boolean).length / twins.length).toBeGreaterThan(0.95)
})
