import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { UserError } from '../../../main/engine/user-error'
import { loadTaskFormat, READ_FORMATS } from '../../../main/formats/interchange/formats'
import { encode } from '../../support/encode'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const read = async (format, name, content, folder = scratch()) =>
  (await loadTaskFormat[format]()).read(folder.write(name, content), {})

test("doccano: the annotator is in the file's name, and each span is a task", async () => {
  const rows = [
    {
      id: 1,
      text: '京都と奈良',
      label: [
        [0, 2, 'LOC'],
        [3, 5, 'LOC'],
      ],
      Comments: [],
    },
    { id: 2, text: '両方', label: ['x', 'y'] },
  ]
  const zip = zipSync({
    'A.jsonl': strToU8(toJsonLines(rows)),
    'all.jsonl': strToU8('{"text":"晴れ","label":"+"}'),
    '__MACOSX/._A.jsonl': new Uint8Array(9),
  })
  const { tasks, rejected } = await read('doccano', 'export.zip', zip)
  expect(tasks.map(({ span, answers }) => [span?.start, answers[0].annotator, answers[0].choice])).toEqual([
    [0, 'A', 'LOC'],
    [3, 'A', 'LOC'],
    [undefined, undefined, '+'],
  ])
  expect(rejected).toMatchObject([
    { line: 2, cause: { en: expect.stringMatching(/A.jsonl: it has several labels/) } },
  ])
  await expect(read('doccano', 'cut.zip', zip.subarray(0, 40))).rejects.toThrow('not a zip')
})

test('Label Studio: three kinds of completed_by, and a skipped task has no answer', async () => {
  const result = [{ from_name: 'sentiment', to_name: 'text', type: 'choices', value: { choices: ['+'] } }]
  const annotations = [
    ...[7, { email: 'a@example.org' }, null].map((completed_by) => ({ completed_by, result })),
    { completed_by: 8, was_cancelled: true, result },
  ]
  const { tasks, rejected } = await read(
    'label-studio',
    'x.json',
    JSON.stringify([{ id: 1, data: { text: '良い' }, annotations }, { data: { image: 'a.png' } }]),
  )
  expect(tasks[0].answers.map(({ annotator }) => annotator)).toEqual(['user-7', 'a@example.org', undefined])
  expect(rejected).toMatchObject([{ line: 2, cause: { en: expect.stringContaining('data.text') } }])
})

test('Prodigy: a rejected or ignored label is not an example of it', async () => {
  const { tasks } = await read(
    'prodigy',
    'x.jsonl',
    toJsonLines(['accept', 'reject', 'ignore'].map((answer) => ({ text: answer, label: '+', answer }))),
  )
  expect(tasks.map(({ answers }) => answers.length)).toEqual([1, 0, 0])
})

const SAMPLE = `<?xml version="1.0" encoding="Shift_JIS"?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus lang="japanese"><lexelt item="手.n">
<instance id="1" docsrc="news"><answer instance="1" senseid="P"/><answer instance="1" senseid="007"/>
<context>
<s>R&D の<head>手</head>と<head>手</head></s>
</context></instance>
<instance id="2"><context><head>手</head>&amp;lt;</context></instance>
</lexelt></corpus>`

test('Senseval: repeated and absent answers, a key beside the file, and a bare ampersand', async () => {
  const folder = scratch()
  folder.write('x.key', '手.n 2 008/1 009/3 !! remark\n')
  const { tasks } = await read('senseval', 'x.xml', encode(SAMPLE, 'Shift_JIS'), folder)
  expect(tasks).toMatchObject([
    {
      text: 'R&D の手と手',
      span: { start: 5, end: 6 },
      meta: { word: '手.n', domain: 'news' },
      answers: [{ choice: '007' }],
    },
    { text: '手&lt;', answers: [{ choice: '009' }] },
  ])
  await expect(read('senseval', 'cut.xml', SAMPLE.slice(0, -60))).rejects.toThrow(
    /cut.xml:\d+: it is not well-formed/,
  )
})

test('Senseval: thousands of entities are read, and none is defined by the file', async () => {
  const instance = `<instance id="1"><context>${'&lt;&#x624b;'.repeat(3000)}&big;</context></instance>`
  const { tasks } = await read(
    'senseval',
    'x.xml',
    `<!DOCTYPE a [<!ENTITY big "BIG">]><lexelt>${instance}</lexelt>`,
  )
  expect(tasks[0].text).toBe(`${'<手'.repeat(3000)}&big;`)
})

test.for(READ_FORMATS)('%s gives back any text and span that it wrote', async (name) => {
  const [format, folder] = [await loadTaskFormat[name](), scratch()]
  const piece = fc.string({ unit: fc.constantFrom(...Array.from('a手😀 \n\r\t<>&"\';#\\')), maxLength: 8 })
  await fc.assert(
    fc.asyncProperty(piece, piece, async (before, after) => {
      const start = Array.from(before).length
      const task = {
        text: `${before}語${after}`,
        span: { start, end: start + 1 },
        meta: { id: '1' },
        answers: [{ choice: '<"1">' }],
      }
      const { tasks } = await read(
        name,
        'x.txt',
        format.write([{ ...task, choices: [] }], 'x.txt')[''],
        folder,
      )
      expect(tasks).toMatchObject([task])
    }),
    { seed: 3, numRuns: 40 },
  )
})

test.for(READ_FORMATS)('%s answers any JSON with tasks, rejected rows or a plain error', async (name) => {
  const folder = scratch()
  const keys = ['text', 'label', 'data', 'annotations', 'spans', 'meta', 'accept', 'answer']
  const record = fc.dictionary(fc.constantFrom(...keys), fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 })))
  await fc.assert(
    fc.asyncProperty(record, async (row) => {
      const outcome = await read(name, 'x.txt', toJsonLines([row]), folder).catch((error) => error)
      expect(outcome instanceof UserError || Array.isArray(outcome.tasks)).toBe(true)
    }),
    { seed: 4, numRuns: 60 },
  )
})
