// The sentences are model-written.
import { expect, test } from 'vitest'
import { spearman } from '../../../main/engine/metrics/correlation'
import { closeness } from '../../../main/library'
import { sharedLines } from '../../bench/corpus-lines'
import { hasSharedData } from '../../support/shared-data'

test.each([
  ['synonyms', '政府は費用を削減した。', '国はコストを減らした。', '政府は費用を増やした。'],
  ['spellings', '猫が皿を割った。', 'ネコがお皿をわった。', '犬が皿を割った。'],
  ['a general word', '男性が走っている。', '人が走っている。', '馬が走っている。'],
  ['negation', '彼は会議に出た。', '彼は会議に参加しました。', '彼は会議に出なかった。'],
  ['an obligation', '薬を飲む。', '薬を飲まなければなりません。', '薬を飲みません。'],
  ['numbers', '客は25万人だった。', '客は二十五万人でした。', '客は26万人だった。'],
  ['roles', '犬が猫を追いかけた。', '猫が犬に追いかけられた。', '猫が犬を追いかけた。'],
  ['English', 'A man is playing a guitar.', 'The man plays the guitar.', "A man isn't playing a guitar."],
  ['Russian', 'Мальчик читает книгу.', 'Книгу читают мальчики.', 'Собака спит дома.'],
  ['Korean', '고양이가 소파에서 잔다', '고양이는 소파에 자고 있다', '비가 많이 온다'],
  ['Chinese', '他在图书馆看书。', '他正在图书馆里读书。', '今天下了大雨。'],
  ['Thai', 'แมวนอนบนโซฟา', 'แมวกำลังนอนอยู่บนโซฟา', 'ฝนตกหนักมาก'],
])('%s', (_, source, nearer, further) => {
  expect(closeness(source, nearer)).toBeGreaterThan(closeness(source, further) + 0.1)
  expect(closeness(nearer, source)).toBe(closeness(source, nearer))
})

test('width and case make no difference, and texts without words still get a score', () => {
  expect(closeness('ＡＩとﾊﾟｿｺﾝ', 'aiとパソコン')).toBe(1)
  expect(closeness('猫がいる。', '')).toBe(0)
  expect(closeness('😀😀', '😀!')).toBeGreaterThan(0)
  expect(closeness('9'.repeat(400), '8'.repeat(400))).toBe(0)
})

test('the longest passages that a pair can hold are scored', () => {
  const score = closeness('犬が公園を走る。'.repeat(12_000), '猫が庭を歩いた。'.repeat(12_000))
  expect(score).toBeGreaterThan(0)
  expect(score).toBeLessThan(0.5)
})

test.skipIf(!hasSharedData)(
  'it agrees with people on the half of JSTS that had no part in its making',
  () => {
    const pairs = sharedLines('pairs/jsts.jsonl.gz').flatMap((line, row) =>
      row % 2 === 1 ? JSON.parse(line) : [],
    )
    const scores = pairs.map(({ source, candidate }) => closeness(source, candidate))
    expect(
      spearman(
        scores,
        pairs.map(({ score }) => score),
      ),
    ).toBeGreaterThan(0.75)
  },
)
