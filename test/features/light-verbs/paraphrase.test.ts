import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { MAX_LINE_LENGTH } from '../../../main/features/light-verbs/rewriting/files'
import { mekiki, mekikiJson } from '../../support/cli'
import { encode } from '../../support/encode'
import { scoreRealSentences } from '../../support/lvc'
import { toJsonLines } from '../../support/scratch'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { scratch } from '../../support/vitest'

const LINES = ['市は橋の点検を行った。', '', '猫にえさを与えた。']

test('prints a line for each line, whatever the encoding', () => {
  const rows = mekikiJson(['paraphrase', '-'], encode(LINES.join('\r\n'), 'Shift_JIS'))
  expect(rows).toMatchObject([
    {
      text: LINES[0],
      rewrites: [{ n: '点検', c: 'を', v: '行う', form: 'する', text: '市は橋を点検した。' }],
    },
    { text: '', rewrites: [] },
    { text: LINES[2], rewrites: [] },
  ])
  expect(mekiki(['paraphrase', '-'], LINES.join('\n')).stdout).toBe(
    '市は橋を点検した。\n\n猫にえさを与えた。\n',
  )
})

test("follows a project's judgments, on worker threads too", () => {
  const folder = scratch()
  const project = folder.path('p.mekiki')
  const item = { n: '点検', c: 'を', v: '行う' }
  const judgments = toJsonLines([
    { ...item, form: 'する', verdict: 'no' },
    { ...item, form: 'してみる', verdict: 'yes' },
  ])
  mekikiJson(['judgments', 'add', project, folder.write('j.jsonl', judgments), '--annotator', 'A'])
  const numbered = (text) =>
    Array.from({ length: 30_000 }, (_, index) => `${index}、市は${text}。\n`).join('')
  const { stdout } = mekiki([
    'paraphrase',
    folder.write('in.txt', numbered('橋の点検を行った')),
    '--project',
    project,
  ])
  expect(stdout === numbered('橋を点検してみた')).toBe(true)
  expect(existsSync(`${project}-wal`)).toBe(false)
})

test('names a line that is too long', () => {
  const { status, stderr } = mekiki([
    'paraphrase',
    scratch().write('long.txt', `短い。\n${'あ'.repeat(MAX_LINE_LENGTH + 1)}`),
  ])
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining('long.txt:2: a line is longer than the limit'),
  ])
})

test.skipIf(!hasSharedData)('gives an accepted rewrite, or none, on the public sentences', () => {
  const cases = readFileSync(sharedFile('lvc/rewrites.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const rows = mekikiJson(['paraphrase', '-'], cases.map(({ text }) => text).join('\n'))
  const isRight = ({ accept }, index) =>
    accept.length === 0 ? rows[index].rewrites.length === 0 : accept.includes(rows[index].rewrites[0]?.text)
  expect(cases.filter((row, index) => !isRight(row, index))).toEqual([])
})

test.skipIf(!hasSharedData)('is precise on the public real sentences, and surer ones more so', () => {
  const { precision, recall, sure, sureAndRight } = scoreRealSentences()
  expect(precision).toBeGreaterThan(0.88)
  expect(recall).toBeGreaterThan(0.72)
  expect(sure).toBeGreaterThanOrEqual(40)
  expect(sureAndRight / sure).toBeGreaterThanOrEqual(0.95)
})

test('prh rules rewrite each inflection, and leave what would change case or strand a modifier', () => {
  const folder = scratch()
  const [project, file] = [folder.path('p.mekiki'), folder.path('prh.yml')]
  const corpus =
    '市は調査を行った。\n県は点検を行う。\n彼は誘いを受けた。\n観客に感動を与えた。\n設計に変更を加えた。\n'
  mekikiJson(['corpus', 'add', project, folder.write('corpus.txt', corpus)])
  mekikiJson(['prh', project, file, '--min-count', '1'])
  const { version, rules } = parse(readFileSync(file, 'utf8'))
  const lint = (text) =>
    rules.reduce(
      (done, { pattern, expected }) => done.replace(new RegExp(pattern.slice(1, -1), 'gmu'), expected),
      text,
    )
  expect(version).toBe(1)
  for (const { from, to } of rules.flatMap(({ specs }) => specs)) expect(lint(from)).toBe(to)
  expect(lint('市が点検を行ない、県は調査を行いません。私は誘いを受けなかった。')).toBe(
    '市が点検し、県は調査しません。私は誘われなかった。',
  )
  const untouched = '事故の調査を行う。詳しい点検を行う。観客に感動を与えた。設計に変更を加えた。'
  expect(lint(untouched)).toBe(untouched)
})
