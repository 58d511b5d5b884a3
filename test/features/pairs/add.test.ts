import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { answersOfKind } from '../../../main/core/log/answers'
import { answeredQuestion } from '../../../main/core/questions/history'
import corpus from '../../../main/features/corpus/operations'
import pairs from '../../../main/features/pairs/operations'
import { allPairs, pairsWithKey, scoreColumnsOf } from '../../../main/features/pairs/pairs'
import rewrites from '../../../main/features/pairs/rewrites'
import merging from '../../../main/features/team/merge/merge'
import core from '../../../main/core/operations'
import { MEANING, pairProject, PAIRS } from '../../support/pairs'
import { readProject, run } from '../../support/project'

const stored = (path) => readProject(path, allPairs)
const brief = async (path) => (await stored(path)).map(({ id, system, candidate }) => [id, system, candidate])

/** Each as "id annotator answer". */
const ratings = (path, name) =>
  readProject(path, (project) =>
    [...answersOfKind(project, answeredQuestion(project, name).kind)]
      .map(
        ({ key, annotator, verdict, value }) =>
          `${pairsWithKey(project, key)[0]?.id} ${annotator} ${value ?? verdict}`,
      )
      .sort(),
  )

describe('pairs', () => {
  test('rows keep their references, context and other columns, and come only once', async () => {
    const { add, project } = pairProject()
    const row = {
      ID: 7,
      Source: ' 延期 ',
      Candidate: '',
      reference: ['a', 'b'],
      context: '前の文',
      bleurt: 0.5,
      note: 'x',
    }
    expect(await add([row])).toMatchObject({ added: 1, known: 0 })
    expect(await add([row])).toMatchObject({ added: 0, known: 1 })
    expect(await stored(project)).toMatchObject([
      {
        id: '7',
        source: '延期',
        candidate: '',
        references: ['a', 'b'],
        context: '前の文',
        extra: { bleurt: 0.5, note: 'x' },
      },
    ])
    expect(await readProject(project, scoreColumnsOf)).toEqual(['bleurt'])
  })

  test('without ids, a file in another order adds only its new rows', async () => {
    const { add } = pairProject()
    await add('source,candidate\na b,c d\ne f,g h\ne f,g h\n')
    expect(await add('source,candidate\ne f,g h\ni j,k l\na b,c d\ne f,g h\n')).toMatchObject({
      added: 1,
      known: 3,
    })
  })

  test('a table may have a column for each system, and scores for each', async () => {
    const { add, project } = pairProject()
    const { byColumn } = await add(
      'id,原文,GPT,rules,GPT_score,topic\n1,会議は延期された。,会議は延びた。,会議は先送りだ。,0.9,1\n2,薬を服用する。,薬を飲む。,,0.8,1\n',
    )
    expect(byColumn).toEqual([{ systems: ['GPT', 'rules'], blank: 1 }])
    expect(await stored(project)).toMatchObject([
      { id: '1', system: 'GPT', extra: { score: '0.9', topic: '1' } },
      { id: '1', system: 'rules', extra: { topic: '1' } },
      { id: '2', system: 'GPT' },
    ])
  })

  test('parallel files are named after their systems, and keep an empty output', async () => {
    const { write, project } = pairProject()
    const files = [write('out/A.txt', '\ufeffone\r\n\r\n'), write('out/B.txt', 'uno\ndos\n\n\n')]
    await run(pairs.add, project, {
      files,
      source: write('src.txt', '1\n2'),
      references: [write('ref.txt', 'i\nii\n')],
    })
    expect(await brief(project)).toEqual([
      ['1', 'A', 'one'],
      ['2', 'A', ''],
      ['1', 'B', 'uno'],
      ['2', 'B', 'dos'],
    ])
    expect((await stored(project))[1].references).toEqual(['ii'])
  })

  test.each([
    ['a\nb\nc\n', 'x\ny\n', /A\.txt:3: it has 2 lines and .*src\.txt has 3/],
    ['a\nb\n', 'x\ny\nz\n', /A\.txt:3: it has 3 lines/],
    ['a\n\nc\n', 'x\ny\nz\n', /A\.txt:2: this line has text where/],
  ])('lines that do not align are refused, and make no project', async (sources, outputs, message) => {
    const { write, project } = pairProject()
    const input = { files: [write('A.txt', outputs)], source: write('src.txt', sources) }
    await expect(run(pairs.add, project, input)).rejects.toThrow(message)
    expect(existsSync(project)).toBe(false)
  })

  test.each([
    [[PAIRS[0], { source: 'a' }], /:2: it has no candidate/],
    [[PAIRS[0], { source: ' ', candidate: 'a' }], /:2: it has no source/],
    [[PAIRS[0], { ...PAIRS[0], candidate: 'b' }], /:2: the id 1-alpha of alpha is on line 1 too/],
    [[{ source: 'a'.repeat(100_001), candidate: 'b' }], /:1: a source can have up to/],
    ['text,label\nsome words,1\n', /there is no column "source", "candidate"/],
  ])('a faulty row stops the file', async (rows, message) => {
    await expect(pairProject().add(rows)).rejects.toThrow(message)
  })

  test('an id that the project has for other text is refused', async () => {
    const { add } = pairProject()
    await add(PAIRS)
    await expect(add([{ ...PAIRS[0], candidate: '別の文。' }])).rejects.toThrow(
      /in the project with other text/,
    )
  })

  test('removed pairs leave no text, and their ratings count again when they come back', async () => {
    const { add, answer, project } = pairProject()
    await add(PAIRS)
    await answer([{ id: '1-alpha', answer: 'yes', annotator: 'A' }])
    const { files } = await run(pairs.status, project)
    expect(await run(pairs.remove, project, { file: files[0].id })).toEqual({ removed: 4 })
    expect(readFileSync(project).includes('会議')).toBe(false)
    await add(PAIRS)
    expect(await ratings(project, 'same')).toEqual(['1-alpha A yes'])
  })

  test("a merge carries another copy's pairs, questions and ratings", async () => {
    const { add, answer, declare, project, path } = pairProject()
    await add(PAIRS.slice(0, 2))
    await run(core.projects.copy, project, { path: path('early.mekiki') })
    await add(PAIRS)
    await declare([MEANING])
    await answer([{ id: '2-alpha', answer: 3, annotator: 'A' }])
    await run(merging.merge, path('early.mekiki'), { files: [project] })
    expect(await brief(path('early.mekiki'))).toEqual(await brief(project))
    expect(await ratings(path('early.mekiki'), 'meaning')).toEqual(['2-alpha A 3'])
  })

  test("Mekiki's rewrites of a corpus become a system", async () => {
    const { write, project } = pairProject()
    await run(corpus.add, project, { files: [write('text.txt', '市は橋の点検を行う。\n空が青い。\n')] })
    expect(await run(rewrites.rewrite, project)).toMatchObject({ added: 1 })
    expect(await brief(project)).toEqual([['text.txt:1', 'Mekiki', '市は橋を点検する。']])
    expect(await run(rewrites.rewrite, project)).toMatchObject({ added: 0, known: 1 })
  })
})

describe('ratings', () => {
  const EXPECTED = ['1-alpha A 4', '1-alpha B 3', '1-beta A 1']

  test.each([
    'id,question,answer,annotator\n1-alpha,meaning,4,A\n1-alpha,Meaning,3.0,B\n1-beta,meaning,１,A\n',
    'id,annotator,meaning\n1-alpha,A,4\n1-alpha,B,3\n1-beta,A,1\n',
    'id,A,B\n1-alpha,4,3\n1-beta,1,NA\n',
    'id,meaning_A,B.meaning\n1-alpha,4,3\n1-beta,1,\n',
    'source,candidate,rater,rating\n会議は延期された。,会議は延びた。,A,4\n会議は延期された。,会議は延びた。,B,3\n会議は延期された。,会議は中止された。,A,1\n',
  ])('every layout gives the same answers: %s', async (table) => {
    const { add, declare, answer, project } = pairProject()
    await add(PAIRS)
    await declare([MEANING])
    expect(await answer(table)).toMatchObject({ added: 3 })
    expect(await answer(table)).toMatchObject({ added: 0 })
    expect(await ratings(project, 'meaning')).toEqual(EXPECTED)
  })

  test('they come in with their pairs, and a later declaration takes them over', async () => {
    const { add, declare, project } = pairProject()
    const rated = (annotator, answer) => ({ annotator, question: 'meaning', answer })
    const added = await add([
      { ...PAIRS[0], ratings: [rated('A', 4), rated('B', 3)] },
      { ...PAIRS[1], ratings: [rated('A', 1)] },
    ])
    expect(added).toMatchObject({
      added: 2,
      answers: 3,
      inferred: [{ name: 'meaning', type: 'scale', min: 1, max: 4 }],
    })
    expect(await declare([{ ...MEANING, max: 5 }])).toMatchObject({ replaced: [] })
    expect(await ratings(project, 'meaning')).toEqual(EXPECTED)
  })

  test('a row for each rating, or a column for each rater, makes each pair once', async () => {
    const [long, wide] = [pairProject(), pairProject()]
    expect(await long.add('source,candidate,annotator,answer\na b,c d,A,○\na b,c d,B,×\n')).toMatchObject({
      added: 1,
      answers: 2,
    })
    expect(await wide.add('source,candidate,rater1,rater2,score\na b,c d,2,5,3.5\n')).toMatchObject({
      added: 1,
      answers: 2,
    })
    expect(await ratings(long.project, 'same')).toEqual(['1 A yes', '1 B no'])
    expect(await ratings(wide.project, 'rating')).toEqual(['1 rater1 2', '1 rater2 5'])
  })

  test.each([
    [{ answer: 5 }, /:2: answer cannot be "5" \(use one of 1, 2, 3, 4, unsure\)/],
    [{ answer: 2.5 }, /:2: answer cannot be "2.5"/],
    [{ id: 'nowhere' }, /:2: no pair has the id nowhere/],
    [{ question: 'meening' }, /:2: no question is called meening \(meaning\)/],
    [{ annotator: '' }, /:2: it has no annotator/],
  ])('a faulty rating stops the file', async (change, message) => {
    const { add, declare, answer, project } = pairProject()
    await add(PAIRS)
    await declare([MEANING])
    const sound = { id: '1-alpha', question: 'meaning', answer: 4, annotator: 'A' }
    await expect(answer([sound, { ...sound, ...change }])).rejects.toThrow(message)
    expect(await ratings(project, 'meaning')).toEqual([])
  })

  test('an id that systems share needs the system too', async () => {
    const { add, answer } = pairProject()
    await add(PAIRS.map((pair) => ({ ...pair, id: pair.id[0] })))
    await expect(answer([{ id: 1, answer: 'yes', annotator: 'A' }])).rejects.toThrow(
      /shared by (alpha, beta|beta, alpha)/,
    )
    expect(await answer([{ id: 1, system: 'beta', answer: 'yes', annotator: 'A' }])).toMatchObject({
      added: 1,
    })
  })

  test("one person's different ratings of identical outputs are both kept", async () => {
    const { add, declare, answer, project } = pairProject()
    await add(PAIRS)
    await declare([MEANING])
    const table = 'id,A,B\n2-alpha,4,2\n2-beta,3,2\n'
    await answer(table)
    expect(await ratings(project, 'meaning')).toEqual(['2-alpha A 3', '2-alpha A 4', '2-alpha B 2'])
    expect(await answer(table)).toMatchObject({ added: 0 })
  })

  test('several choices and corrections are read from one cell', async () => {
    const { add, declare, answer, project } = pairProject()
    await add(PAIRS)
    await declare([
      { name: 'errors', prompt: '?', type: 'choices', choices: ['omission', 'grammar'] },
      { name: 'fix', prompt: '?', type: 'text' },
    ])
    await answer([
      { id: '1-alpha', annotator: 'A', errors: ['Grammar', 'omission'], fix: '会議が延びた。' },
      { id: '1-alpha', annotator: 'B', errors: 'grammar、omission', fix: 'none' },
      { id: '1-alpha', annotator: 'C', errors: [] },
    ])
    expect(await ratings(project, 'errors')).toEqual([
      '1-alpha A omission; grammar',
      '1-alpha B omission; grammar',
      '1-alpha C none',
    ])
    expect(await ratings(project, 'fix')).toEqual(['1-alpha A 会議が延びた。', '1-alpha B none'])
  })

  test('a preference means the same whichever pair a row names first', async () => {
    const { add, declare, answer, project } = pairProject()
    await add(PAIRS)
    await declare([{ name: 'better', prompt: '?', type: 'preference' }])
    await answer(
      'id,other,answer,annotator\n1-alpha,1-beta,first,A\n1-beta,1-alpha,second,B\n1-beta,1-alpha,alpha,C\n2-alpha,2-beta,tie,A\n',
    )
    const given = await readProject(project, (opened) => [
      ...answersOfKind(opened, answeredQuestion(opened).kind),
    ])
    const [alpha, beta] = await stored(project)
    expect(given.map(({ verdict }) => verdict)).toEqual(Array(3).fill(alpha.key < beta.key ? 'a' : 'b'))
  })
})
