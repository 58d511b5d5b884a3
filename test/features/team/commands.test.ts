import { copyFileSync, existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mekiki, mekikiJson } from '../../support/cli'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const TEXT = '雨が影響を与えた。歌が感動を与えた。市が調査を行った。師が指導を行った。'

test('a whole round, by commands alone', () => {
  const folder = scratch()
  const project = folder.path('study.mekiki')
  const one = (...args) => mekikiJson(args)[0]
  one('corpus', 'add', project, folder.write('text.txt', TEXT))
  expect(one('guidelines', 'set', project, folder.write('guide.txt', '意味で判断する。\r\n')).version).toBe(1)
  const hands = mekikiJson([
    'assign',
    project,
    'A',
    'B',
    '--queue',
    'learn',
    '--size',
    '4',
    '--out',
    folder.root,
  ])
  expect(hands).toMatchObject([{ annotator: 'A', items: 4, shared: 4 }, { annotator: 'B' }])
  expect(mekiki(['guidelines', 'show', hands[0].file]).stdout).toBe('意味で判断する。\n')

  const items = mekikiJson(['assignments', hands[0].file, '--items'])
  const verdicts = { A: ['yes', 'yes', 'no', 'no'], B: ['yes', 'no', 'no', 'no'] }
  for (const { annotator, file } of hands) {
    const rows = items.map((item, at) => ({ ...item, verdict: verdicts[annotator][at] }))
    one(
      'judgments',
      'add',
      file,
      folder.write(`${annotator}.jsonl`, toJsonLines(rows)),
      '--annotator',
      annotator,
    )
  }
  expect(one('merge', project, ...hands.map(({ file }) => file)).added).toBe(8)
  expect(mekikiJson(['assignments', project]).map(({ owed }) => owed)).toEqual([0, 0])
  expect(one('agreement', project)).toMatchObject({ items: 4, observed: 0.75, cohen: 0.5 })

  const [dispute] = mekikiJson(['adjudicate', 'list', project])
  expect(dispute.votes).toEqual(['no', 'yes'])
  one(
    'adjudicate',
    'add',
    project,
    folder.write('rulings.jsonl', toJsonLines([{ ...dispute, verdict: 'yes' }])),
    '--annotator',
    'C',
  )
  expect(one('gold', 'freeze', project, 'v1')).toMatchObject({ items: 4, adjudicated: 1 })
  expect(one('score', 'add', project, folder.path('B.jsonl'))).toMatchObject({
    gold: 'v1',
    precision: 1,
    recall: 0.5,
  })
  expect(one('score', 'compare', project, 'mekiki', 'B')).toMatchObject({ gold: 'v1', measure: 'f' })
  expect(existsSync(one('publish', project, folder.path('report')).report)).toBe(true)
  one('export', project, folder.path('votes.zip'), '--format', 'doccano', '--answers', 'votes')
  expect(
    one('import', folder.path('other.mekiki'), folder.path('votes.zip'), '--format', 'doccano').judgments,
  ).toBe(8)
})

test('plain copies merge, undefined agreement is null, and a foreign file fails in one line', () => {
  const folder = scratch()
  const [first, copy, foreign] = ['first', 'copy', 'foreign'].map((name) => folder.path(`${name}.mekiki`))
  const add = (project, annotator) =>
    mekikiJson(
      ['judgments', 'add', project, '-', '--annotator', annotator],
      '{"n":"影響","c":"を","v":"与える","form":"する","verdict":"yes"}',
    )
  add(first, 'A')
  expect(mekikiJson(['agreement', first])).toMatchObject([
    { items: 0, observed: null, cohen: null, gwet: null },
  ])
  copyFileSync(first, copy)
  add(copy, 'B')
  add(foreign, 'C')
  expect(mekikiJson(['merge', first, copy])).toMatchObject([{ added: 1 }])
  expect(mekiki(['merge', first, foreign])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^mekiki: .*foreign.mekiki: this is another.*\n$/),
  })
})
