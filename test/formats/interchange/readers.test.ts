import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { UserError } from '../../../main/engine/user-error'
import { loadTaskFormat, READ_FORMATS } from '../../../main/formats/interchange/task'
import { encode } from '../../support/encode'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const read = async (format, name, content, folder = scratch(), options = {}) =>
  (await loadTaskFormat[format]()).read(folder.write(name, content), options)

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
  expect(rejected).toMatchObject([{ line: 2, cause: { en: 'it has no text in text' } }])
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
      meta: { word: '手.n', docsrc: 'news' },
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

const readRecords = (format, records, options = {}) =>
  read(format, 'x.json', JSON.stringify(records), scratch(), options)
/** Each task as its marked text and its choices. */
const brief = ({ tasks }) =>
  tasks.map(({ text, span, answers }) =>
    [Array.from(text).slice(span?.start, span?.end).join(''), ...answers.map(({ choice }) => choice)].join(
      ' ',
    ),
  )
const notesOf = ({ notes }) => notes.map(({ en }) => en).join('\n')
const studioTask = (data, ...result) => ({ id: 1, data, annotations: [{ completed_by: 3, result }] })
const studioSpan = (start, end, text) => ({ from_name: 'ner', value: { start, end, text, labels: ['x'] } })

test('doccano counts UTF-16 units, both ways', async () => {
  const text = '𠮷田さんは😀銀行に行った。'
  const outcome = await readRecords(
    'doccano',
    [8, 7].map((start) => ({ text, label: [[start, 10, 'bank']] })),
  )
  expect([brief(outcome), outcome.rejected.length]).toEqual([['銀行 bank'], 1])
  const { write } = await loadTaskFormat.doccano()
  expect(write([{ ...outcome.tasks[0], choices: [] }], 'x.jsonl')['']).toContain('[[8,10,"bank"]]')
})

test.for([
  ['😀😀制度が影響を与えた', 7, 9, '影響'],
  ['😀😀制度が影響を与えた', 5, 7, '影響'],
  ['😀😀制度が影響を与えた', 7, 9, undefined],
  ['制度\r\nが\r\n影響を与えた', 7, 9, '影響'],
  ['制度\r\nが\r\n影響を与えた', 5, 7, '影響'],
])('Label Studio: the quoted text settles how %j is counted', async ([text, ...span]) => {
  expect(brief(await readRecords('label-studio', [studioTask({ text }, studioSpan(...span))]))).toEqual([
    '影響 x',
  ])
})

test('Label Studio: a quoted line break is found, and a span that is not its text is rejected', async () => {
  const tasks = ['影\\n響', '調査'].map((quoted) =>
    studioTask({ text: 'の影\n響だ' }, studioSpan(1, 4, quoted)),
  )
  const outcome = await readRecords('label-studio', tasks)
  expect(brief(outcome)).toEqual(['影\n響 x'])
  expect(outcome.rejected).toMatchObject([{ line: 2, cause: { en: expect.stringContaining('"調査"') } }])
})

test('Label Studio: one text and one field of answers are read, and the others are named', async () => {
  const task = studioTask(
    { title: '題', sentence: 'とても良い本でした。' },
    { from_name: 'stars', value: { rating: 4 } },
    { from_name: 'topic', value: { taxonomy: [['本'], ['本', '小説']] } },
  )
  const outcome = await readRecords('label-studio', [task])
  expect(brief(outcome)).toEqual(['とても良い本でした。 本 > 小説'])
  expect(notesOf(outcome)).toMatch(/title; --text-field[^]*stars are not read; --label-field/)
  expect(
    brief(await readRecords('label-studio', [task], { textField: 'title', labelField: 'stars' })),
  ).toEqual(['題 4'])
  await expect(readRecords('label-studio', [task], { labelField: 'x' })).rejects.toThrow('topic, stars')
  const pair = studioTask({ text: '文' }, { from_name: 'better', value: { selected: 'left' } })
  await expect(readRecords('label-studio', [pair])).rejects.toThrow('better is not read')
})

const when = { created_at: '2024-01-01T00:00:00Z', updated_at: '2024-01-02T09:00:00+09:00' }
const flat = (fields) => ({ text: '良い本', id: 1, ...fields, annotator: 3, annotation_id: 1, ...when })
const chosen = [{ value: { choices: ['+'] } }]

test.for([
  ['label-studio', flat({ mood: '+' }), '良い本 +'],
  ['label-studio', { source: 'web', ...flat({ mood: '+' }) }, '良い本 +'],
  ['label-studio', flat({ stars: [{ rating: 2 }] }), '良い本 2'],
  ['label-studio', flat({ ner: [{ start: 2, end: 3, text: '本', labels: ['物'] }] }), '本 物'],
  ['label-studio', { data: { text: '良い本' }, completions: [{ result: chosen }] }, '良い本 +'],
  ['label-studio', { result: chosen, task: { data: { text: '良い本' } } }, '良い本 +'],
  [
    'doccano',
    { text: '良い本', entities: [{ id: 1, label: '物', start_offset: 2, end_offset: 3 }] },
    '本 物',
  ],
  ['doccano', { text: '良い本', entities: [], cats: ['+'] }, '良い本 +'],
  ['doccano', { id: 1, data: '良い本', label: ['+'] }, '良い本 +'],
  ['doccano', { text: '良い本', annotations: [{ label: 7, user: 1 }], meta: {} }, '良い本 7'],
])('%s: %j is read', async ([format, record, expected]) => {
  expect(brief(await readRecords(format, [record]))).toEqual([expected])
  expect(brief(await read(format, 'one.json', JSON.stringify(record, null, 2)))).toEqual([expected])
})

test('CSV exports are read, and a flat one that hides its answers is refused', async () => {
  const csv = 'annotation_id,annotator,id,mood,text\n1,3,1,+,良い本\n'
  expect((await read('label-studio', 'x.csv', csv)).tasks[0].answers).toEqual([
    { annotator: 'user-3', choice: '+' },
  ])
  const zip = zipSync({ 'A.csv': strToU8('id,text,label,Comments\n1,良い本,+,\n') })
  expect(brief(await read('doccano', 'x.zip', zip))).toEqual(['良い本 +'])
  await expect(readRecords('label-studio', [flat({ mood: '+', memo: 'x' })])).rejects.toThrow('mood, memo')
})

test('an answer has the time that its tool recorded', async () => {
  const outcomes = [
    await readRecords('label-studio', [flat({ mood: '+' })]),
    await readRecords('prodigy', [{ text: '本', label: '+', answer: 'accept', _timestamp: 1704153600 }]),
  ]
  for (const { tasks } of outcomes) expect(tasks[0].answers[0].answeredAt).toBe('2024-01-02T00:00:00.000Z')
})

test.for([
  [[[0, 1, 'x']], ['本 x']],
  [['x'], ['本だ x', '次だ']],
])("doccano: an idle member's file adds nothing beside %j", async ([label, expected]) => {
  const fileOf = (first) =>
    strToU8(
      toJsonLines([
        { text: '本だ', label: first },
        { text: '次だ', label: [] },
      ]),
    )
  const zip = zipSync({ 'admin.jsonl': fileOf([]), 'B.jsonl': fileOf(label) })
  expect(brief(await read('doccano', 'x.zip', zip)).sort()).toEqual(expected)
})

test("a span on the word that Mekiki asked about is that word's, and one elsewhere is rejected", async () => {
  const sent = { mekiki: 'label', id: 'a', start: 2, end: 3, text: '次の手を考える' }
  const outcome = await readRecords(
    'doccano',
    [
      [2, 4],
      [4, 6],
    ].map((span) => ({ ...sent, label: [[...span, 'x']] })),
  )
  expect([brief(outcome), outcome.rejected.length]).toEqual([['手 x'], 1])
})

test.for(READ_FORMATS)("%s's file is refused as any other tool's", async (name) => {
  const task = { text: '本', meta: { mekiki: 'label', id: '1' }, answers: [{ choice: 'x' }], choices: ['x'] }
  const content = (await loadTaskFormat[name]()).write([task], 'x')['']
  for (const other of READ_FORMATS.filter((each) => each !== name))
    await expect(read(other, 'x', content)).rejects.toThrow(new RegExp(`--format .*${name}`))
})

test('Senseval: docsrc is a domain only when asked, and a declared Latin-1 is obeyed', async () => {
  const xml = Buffer.from(
    '<?xml version="1.0" encoding="iso-8859-1"?><lexelt><instance docsrc="d1"><context>café</context></instance></lexelt>',
    'latin1',
  )
  const outcome = await read('senseval', 'x.xml', xml)
  expect([outcome.tasks[0].text, outcome.tasks[0].meta.domain]).toEqual(['café', undefined])
  expect(notesOf(outcome)).toContain('--domain-field docsrc')
  expect(
    (await read('senseval', 'x.xml', xml, scratch(), { domainField: 'docsrc' })).tasks[0].meta.domain,
  ).toBe('d1')
})
