import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { XMLValidator } from 'fast-xml-parser'
import { expect, onTestFinished, test, vi } from 'vitest'
import { freezeGold } from '../../../main/core/freeze'
import { writeGuidelines } from '../../../main/core/guidelines'
import { recordAnswers } from '../../../main/core/log/record'
import { itemOf } from '../../../main/core/review/kinds'
import annotatorOperations from '../../../main/features/team/annotators'
import operations from '../../../main/features/team/publish/publish'
import scoring from '../../../main/features/team/systems/operations'
import { addInstances } from '../../../main/features/training/data/add'
import { readTable } from '../../../main/formats/table/read-table'
import { catalog, run } from '../../support/project'
import { answerAll, paraphrase, workspace } from '../../support/team'

const SENTENCE = '𠮷田が影響を与えた。'

async function published({ project, folder }, kind, options = {}, afterFreezing = async () => {}) {
  await freezeGold(project, 'v1', { kind })
  await afterFreezing()
  const root = folder.path('report')
  await run(operations.publish, project, { folder: root, language: 'en', ...options })
  const read = (name) => readFileSync(join(root, name), 'utf8')
  const texts = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(html|csv|tex|svg|jsonl)$/.test(name),
  )
  return {
    root,
    read,
    everything: texts.map(read).join(),
    release: read('release.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  }
}

test('the release has offsets and labels, and nothing has text, comments or names', async () => {
  const space = workspace()
  const context = { sentence: SENTENCE, source: '/home/private/news.txt', line: 4, start: 3, end: 9 }
  recordAnswers(space.project, { annotator: 'First' }, [
    { item: paraphrase('影響'), verdict: 'yes', context, comment: 'quoted' },
  ])
  answerAll(space.project, { Second: 'y' })
  const { release, everything } = await published(space, 'paraphrase')
  expect(release).toMatchObject([
    {
      n: '影響',
      form: 'する',
      source: 'news.txt',
      line: 4,
      start: 3,
      end: 9,
      verdict: 'yes',
      votes: [
        ['A1', 'yes'],
        ['A2', 'yes'],
      ],
    },
  ])
  expect(release[0].text_sha256).toBe(createHash('sha256').update(SENTENCE).digest('hex'))
  expect(everything).not.toMatch(/𠮷田|private|quoted|First|Second/u)
})

test("an instance's release has its id and span", async () => {
  const space = workspace()
  const value = { id: 'x1', word: '影響', text: SENTENCE, start: 3, end: 5 }
  const { keys } = await addInstances(space.project, {
    name: 'x',
    columns: [],
    records: [{ value, original: value }],
  })
  recordAnswers(space.project, { annotator: 'A' }, [
    { item: itemOf({ catalog }, { kind: 'label', key: keys[0] }), verdict: 'label', value: 'effect' },
  ])
  const { release, everything } = await published(space, 'label', { language: 'ja' })
  expect(release).toMatchObject([{ id: 'x1', start: 3, end: 5, value: 'effect' }])
  expect(everything).not.toContain('𠮷田')
})

test('agreement counts the ties that the gold leaves out, in every format', async () => {
  const space = workspace()
  answerAll(space.project, { A: 'yyyynnnn', B: 'yyynnnny' })
  const { root, read, release } = await published(space, 'paraphrase')
  expect(release).toHaveLength(6)
  for (const extension of ['csv', 'xlsx']) {
    const { rows } = await readTable(join(root, `tables/agreement.${extension}`))
    expect(rows[1].cells.slice(0, 2)).toEqual(["Cohen's κ", '0.5'])
  }
  expect(read('tables/agreement.tex')).toContain("Cohen's $\\kappa$ & 0.500")
  expect(read('tables/agreement.tex')).toContain('(gold v1)')
  expect(read('report.html')).toMatch(/Gold version v1[^]*<svg[^]*0\.500/)
  expect(read('charts/agreement.png').slice(1, 4)).toBe('PNG')
  await expect(run(operations.publish, space.project, { folder: root, language: 'en' })).rejects.toThrow(
    'exists',
  )
})

test('markup, formulas and LaTeX in names stay text', async () => {
  const space = workspace()
  writeGuidelines(space.project, '</pre><img src=x>', 'A')
  answerAll(space.project, { '<script>&': 'yyn', '=1+\\input{x}%': 'ynn' })
  const { read } = await published(space, 'paraphrase', { names: true })
  expect(read('report.html')).not.toMatch(/<script|<img/)
  expect(XMLValidator.validate(read('charts/agreement-by-pair.svg'))).toBe(true)
  expect(read('tables/annotators.tex')).toContain('=1+\\textbackslash{}input\\{x\\}\\%')
  expect(read('tables/annotators.csv')).not.toMatch(/^"?=/m)
})

test('the report has the guidelines answered under, the local date, present names, and what models learn from', async () => {
  const space = workspace()
  const { project, folder } = space
  vi.stubEnv('TZ', 'Asia/Tokyo').setSystemTime('2025-03-31T20:00:00Z')
  onTestFinished(() => void vi.unstubAllEnvs().useRealTimers())
  for (const [text, letters] of [
    ['Unused', ''],
    ['Strict', 'y'],
    ['Lenient', '-n'],
  ]) {
    writeGuidelines(project, text, 'A')
    answerAll(project, { Tnaka: letters })
  }
  const { read } = await published(space, 'paraphrase', { names: true }, async () => {
    writeGuidelines(project, 'Later', 'A')
    answerAll(project, { Tnaka: 'ny' })
    await run(annotatorOperations.annotators.rename, project, { name: 'Tnaka', to: 'Tanaka' })
    await run(scoring.systems.add, project, {
      file: folder.write('judge.csv', 'n,c,v,form,verdict\n影響,を,与える,する,yes\n'),
    })
  })
  expect(read('report.html').match(/Unused|Strict|Lenient|Later|Tnaka/g)).toEqual(['Lenient', 'Strict'])
  expect(read('report.html')).toMatch(/frozen on 2025-04-01[^]*Tanaka[^]*learn from 2 of these items/)
  expect(read('tables/systems.csv')).toContain('Items learned from')
  for (const name of ['tables/systems.tex', 'charts/systems.svg'])
    expect(read(name)).toContain('not held out')
})
