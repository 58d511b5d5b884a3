import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mekiki, mekikiJson } from '../../support/cli'
import { scratch } from '../../support/vitest'

function projectWith(text) {
  const project = scratch().path('p.mekiki')
  return { project, added: mekikiJson(['corpus', 'add', project, '-'], text) }
}

test('adds stdin and lists candidates, most frequent first', () => {
  const { project, added } = projectWith('影響を与えた。調査を行い、調査を行なう。\n雨だ。')
  expect(added).toMatchObject([{ sentences: 3, candidates: 2, hits: 3 }])
  expect(mekikiJson(['candidates', project])).toEqual([
    { n: '調査', c: 'を', v: '行う', count: 2 },
    { n: '影響', c: 'を', v: '与える', count: 1 },
  ])
  expect(mekikiJson(['candidates', project, '--sentence-final', '--search', 'おこなう'])).toMatchObject([
    { count: 1 },
  ])
  expect(mekikiJson(['corpus', 'examples', project, '影響', 'を', 'あたえる'])).toEqual([
    { text: '影響を与えた。', source: 'stdin', line: 1, start: 0, end: 5 },
  ])
  expect(mekikiJson(['corpus', 'list', project])).toMatchObject([{ id: 1, path: 'stdin', encoding: 'UTF-8' }])
  expect(mekikiJson(['corpus', 'remove', project, '1'])).toEqual([{ removed: 1, sentences: 3 }])
  expect(mekikiJson(['candidates', project])).toEqual([])
})

test('fault: a search for a two-character word finds every stored sentence that has it', () => {
  const gas = ['ガスが影響する。', 'ｶﾞｽの調査を行う。', 'ガスが動く。'.normalize('NFD')]
  const { project } = projectWith(
    [...gas, '𠮷田に影響と影響を与えた。', 'カスが動く。', '(.*)が動く。'].join('\n'),
  )
  const search = (text) => mekikiJson(['corpus', 'search', project, text])
  expect(search('影響')).toMatchObject([{ line: 1 }, { line: 4, start: 3, end: 5 }])
  expect(search('ガス').map(({ text }) => text)).toEqual(gas)
  expect(search('カ')).toMatchObject([{ line: 5 }])
  expect(search('.*')).toMatchObject([{ line: 6 }])
})

test('suggests an unlisted verb that takes the nouns of light verbs', () => {
  const lines = ['調査', '検査', '点検'].map(
    (noun) => `${noun}を行う。${noun}をぶちかます。${noun}が行われる。`,
  )
  const { project } = projectWith([...lines, '猫を撫でる。犬を撫でる。頭を撫でる。'].join('\n'))
  // Each noun has two other uses, one of them light: 3 × 1 / (2 + 2) / (3 + 10) × log2(1 + 3).
  expect(mekikiJson(['corpus', 'discover', project])).toMatchObject([
    { c: 'を', v: 'ぶちかます', nounCount: 3, score: expect.closeTo(1.5 / 13) },
  ])
})

test('shards made apart merge into a new project', () => {
  const shards = ['調査を行う。影響を与える。', '調査を行った。'].map((text) => projectWith(text).project)
  const whole = scratch().path('whole.mekiki')
  mekikiJson(['merge', whole, ...shards])
  expect(mekikiJson(['candidates', whole])).toMatchObject([
    { n: '調査', count: 2 },
    { n: '影響', count: 1 },
  ])
})

test('a fault is one line that names the file, and a mistyped name creates no project', () => {
  const folder = scratch()
  const add = (...rest) =>
    mekiki(['corpus', 'add', folder.path('p.mekiki'), ...rest], Buffer.of(0xff, 0xff, 0x80))
  expect(add(folder.path('none.txt'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*none\.txt: no such.*\n$/),
  })
  expect(existsSync(folder.path('p.mekiki'))).toBe(false)
  expect(add('-')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^mekiki: stdin:1: .*\n$/),
  })
  expect(add(folder.write('a.zip', 'PK')).stderr).toMatch(/a\.zip: this kind of file cannot be read/)
})
