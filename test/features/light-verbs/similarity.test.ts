import { expect, test } from 'vitest'
import { withProject } from '../../support/project'
import { projectVerbDivergence } from '../../../main/features/light-verbs/similarity/model'
import { mekiki, mekikiJson } from '../../support/cli'
import { toJsonLines } from '../../support/scratch'
import { VERB_CORPUS } from '../../support/verb-corpus'
import { scratch } from '../../support/vitest'

function projectWith(text) {
  const folder = scratch()
  mekikiJson(['corpus', 'add', folder.path('p.mekiki'), folder.write('corpus.txt', text)])
  return folder.path('p.mekiki')
}

test('after learn, verbs that take the same nouns are alike in any inflection', async () => {
  const project = projectWith(VERB_CORPUS)
  expect(mekikiJson(['learn', project])).toMatchObject([{ verbs: 9, contexts: 15, dependencies: 45 }])
  const pairs = [
    { a: '食べました', b: '焼かれて', id: 7 },
    { a: '食べる', b: '読んだ' },
    { a: '出版を行った', b: '書きたい' },
    { a: '住んでいる', b: '住む' },
    { a: '食べる', b: '泳ぐ' },
    { a: '食べる', b: 'ぬぽぽ読む' },
  ]
  const [alike, unlike, phrase, same, ...unknown] = mekikiJson(
    ['similarity', project, '-'],
    toJsonLines(pairs),
  )
  expect(alike).toMatchObject(pairs[0])
  expect(alike.similarity).toBeGreaterThan(0.7)
  expect(phrase.similarity).toBeGreaterThan(0.7)
  expect(unlike.similarity).toBeLessThan(0.05)
  expect(same.similarity).toBeCloseTo(1)
  expect(unknown).toMatchObject([{ similarity: null }, { similarity: null }])

  const nearest = mekikiJson(['neighbours', project, '到着した', '--limit', '2'])
  expect(new Set(nearest.map(({ verb }) => verb))).toEqual(new Set(['向かう', '住む']))

  await withProject(project, (opened) => {
    const divergence = projectVerbDivergence(opened)
    expect(divergence('読む', '書く')).toBeLessThan(divergence('読む', '住む'))
    expect(divergence('読む', '泳ぐ')).toBeUndefined()
  })
}, 60_000)

test('learning again with the same seed repeats the model and replaces the old one', async () => {
  const project = projectWith(VERB_CORPUS)
  const learnt = () => [
    mekikiJson(['learn', project, '--seed', '4']),
    mekikiJson(['neighbours', project, '焼く']),
  ]
  expect(learnt()).toEqual(learnt())
  const runs = await withProject(project, (opened) =>
    opened.count("SELECT count(*) FROM runs WHERE kind = 'verb-similarity'"),
  )
  expect(runs).toBe(1)
}, 60_000)

test('too little text, a missing model and too many classes each get a plain message', () => {
  const project = projectWith('本を読む。\n')
  expect(mekiki(['learn', project]).stderr).toContain('the corpus is too small')
  expect(mekiki(['similarity', project, '-'], '{"a":"読む","b":"書く"}').stderr).toContain(
    'run `mekiki learn`',
  )
  expect(mekiki(['learn', project, '--classes', '5000']).stderr).toContain('classes must be at most 1,000')
}, 60_000)

test('a damaged model is named as such, and can be learnt again', async () => {
  const project = projectWith(VERB_CORPUS)
  mekikiJson(['learn', project])
  await withProject(project, (opened) =>
    opened.run("UPDATE blobs SET bytes = x'7b' WHERE name = 'classRows.ids'"),
  )
  expect(mekiki(['neighbours', project, '読む']).stderr).toContain('damaged; learn it again')
  mekikiJson(['learn', project])
  expect(mekikiJson(['neighbours', project, '読む'])).toHaveLength(8)
}, 60_000)
