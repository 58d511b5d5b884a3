import { expect, test } from 'vitest'
import { mekiki, mekikiJson } from '../../support/cli'
import { item, projectWith, record } from '../../support/paraphrases'
import { toJsonLines } from '../../support/scratch'

const linesOf = (...texts: string[]) => toJsonLines(texts.map(item))
const verdicts = (args: string[], ...texts: string[]) =>
  mekikiJson(['judge', '-', ...args], linesOf(...texts)).map(({ synonymous }) => synonymous)

test('it answers each line in order, and gives the line back as it was written', () => {
  const rows = mekikiJson(['judge', '-'], 'id,N,c,v,form\n7,調査,を,おこなう,する\n8,調査,を,行う,される\n')
  expect(rows).toMatchObject([
    { id: '7', n: '調査', v: 'おこなう', form: 'する', synonymous: true },
    { id: '8', form: 'される', synonymous: false },
  ])
  expect(rows[0].score).toBeGreaterThan(rows[1].score)
})

test('a line that is no item is named', () => {
  const { status, stderr } = mekiki(['judge', '-'], linesOf('調査 を行う する', '調査 を行う りんご'))
  expect(status).toBe(1)
  expect(stderr).toMatch(/stdin:2: "りんご" is not a form/)
})

test("with a project, the default judge and the paper's rules use its judgments", async () => {
  const project = await projectWith()
  record(project, ['感動 を与える させる no', '影響 を与える する yes'])
  const asked = ['感動 を与える させる', '影響 を与える する', '調査 を行う する']
  expect(verdicts(['--project', project.path], ...asked)).toEqual([false, true, true])
  expect(verdicts(['--project', project.path, '--model', 'rules'], ...asked)).toEqual([false, true, false])
  expect(verdicts(['--model', 'rules'], ...asked)).toEqual([true, true, true])
  expect(mekikiJson(['rules', project.path])).toEqual([
    { type: 'Instance', c: 'を', v: '与える', form: 'する', nouns: ['影響'] },
  ])
})

test("a baseline needs a corpus, and does not read the asked items' labels", async () => {
  expect(mekiki(['judge', '-', '--model', 'BOW.Lin'], linesOf('調査 を行う する')).stderr).toContain(
    '--project',
  )
  const project = await projectWith({
    警察が事故の調査を行った: 3,
    警察が事故を調査した: 3,
    猫に魚を調査させた: 1,
  })
  const ask = () =>
    verdicts(['--project', project.path, '--model', 'BOW.Lin'], '調査 を行う する', '調査 を行う させる')
  expect(ask()).toEqual([true, false])
  record(project, ['調査 を行う する no', '調査 を行う させる yes'])
  expect(ask()).toEqual([true, false])
})

test('lexicon edits and samples work from the command line', async () => {
  const { path } = await projectWith({ 調査を行った: 3 })
  expect(
    mekiki(['lexicon', 'set-pattern', path, 'を放つ', '--forms', 'する', '--rule', '香り = -']).stderr,
  ).toBe('')
  expect(mekiki(['lexicon', 'show-pattern', path, 'を放つ']).stdout).toBe('を放つ = する\n  香り = -\n')
  expect(verdicts(['--project', path], '攻撃 を放つ する', '香り を放つ する')).toEqual([true, false])
  expect(mekikiJson(['queue', path, '--limit', '1'])).toMatchObject([item('調査 を行う する')])
  expect(mekikiJson(['sample', 'draw', path, 'training'])).toMatchObject([{ name: 'training-1', items: 1 }])
  expect(mekikiJson(['sample', 'list', path, 'training-1'])).toEqual([item('調査 を行う する')])
})
