import { expect, test } from 'vitest'
import { judge, misleading, paraphrase, predict, ratio, suspects, tokenize, triples } from '../main/library'
import { scratch } from './support/vitest'

test('paraphrases, judges and parses', () => {
  expect(paraphrase('市は橋の点検を行った。')[0]).toMatchObject({ form: 'する', text: '市は橋を点検した。' })
  expect(
    ['させる', 'される'].map((form) => judge({ n: '感動', c: 'を', v: 'あたえる', form }).synonymous),
  ).toEqual([true, false])
  expect(tokenize('😀影響').map(({ surface, start }) => [surface, start])).toEqual([
    ['😀', 0],
    ['影響', 1],
  ])
  expect(triples('本を読んだ')).toMatchObject([{ n: '本', c: 'を', v: '読む' }])
})

test('predicts, and finds the instance with the wrong label', async () => {
  const instancesOf = (label, words) =>
    words.split(' ').map((word) => ({
      id: `${label}-${word}`,
      text: `${word}は${label === 'good' ? 'とても美味しい' : 'ひどく不味かった'}`,
      label,
    }))
  const foods = 'パン 米 魚 肉 茶 酒 餅 卵'
  const source = [
    ...instancesOf('good', foods),
    ...instancesOf('bad', foods),
    { id: 'odd', text: '豆はとても美味しい', label: 'bad' },
  ]
  const target = instancesOf('good', '桃')
  expect(await predict(source, target)).toMatchObject([{ id: 'good-桃', label: 'good' }])
  expect((await suspects(source))[0]).toMatchObject({ id: 'odd', suggested: 'good' })
  expect((await misleading(source, target)).map(({ id }) => id)).toEqual(source.map(({ id }) => id))
})

test('scores the rows of a table', async () => {
  const folder = scratch()
  const table = folder.write('train.csv', `colour,ripe\n${'red,yes\ngreen,no\n'.repeat(20)}`)
  const score = folder.write('new.csv', 'colour,ripe\ngreen,\nred,\n')
  expect((await ratio(table, { label: 'ripe', positive: 'yes', score })).map(Math.sign)).toEqual([-1, 1])
})
