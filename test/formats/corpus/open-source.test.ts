import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readSource } from '../../support/corpus'
import { encode } from '../../support/encode'
import { toJsonLines } from '../../support/scratch'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { scratch } from '../../support/vitest'

const read = (name, content, options?) => readSource(scratch().write(name, content), options)

const RULE = '-'.repeat(55)
const aozora = (body) =>
  [
    '題名',
    '作者',
    '',
    RULE,
    '【テキスト中に現れる記号について】',
    '',
    '《》：ルビ',
    RULE,
    '',
    ...body,
    '',
    '底本：「全集」',
    '入力：A',
  ].join('\r\n')
const conlluWords = (text: string) =>
  Array.from(text, (form, at) => `${at + 1}\t${form}\t_\tX\t_\t_\t0\tdep\t_\tSpaceAfter=No\n`).join('')

const WRITERS = {
  'a.txt': (all) => all.join('\n'),
  'paragraph.txt': (all) => `　${all.join('')}\n`,
  'aozora.txt': (all) =>
    aozora(all.map((text) => text.replace('調査', '｜調査《ちょうさ》［＃「調査」に傍点］'))),
  'a.conllu': (all) => all.map((text) => `# text = ${text}\n${conlluWords(text)}\n`).join(''),
  'bare.conllu': (all) => all.map((text) => `${conlluWords(text)}\n`).join(''),
  'a.knp': (all) =>
    all
      .map(
        (text) =>
          `# S-ID:1\n* -1D\n+ -1D\n${Array.from(text, (c: string) => `${c} ${c} ${c} 名詞 6\n`).join('')}EOS\n`,
      )
      .join(''),
  'a.json': (all) => JSON.stringify({ title: '題', items: all.map((body) => ({ id: 'x', body })) }, null, 1),
  'list.json': (all) => JSON.stringify(all),
  'a.jsonl': (all) => toJsonLines(all.map((text) => ({ label: '肯定', turns: [{ text }] }))),
  'jsonl.txt': (all) => toJsonLines(all.map((text) => ({ text }))),
  'a.csv': (all) => `id,本文\n${all.map((text, id) => `${id},"${text.replaceAll('"', '""')}"\n`).join('')}`,
  'headless.tsv': (all) => all.map((text) => `${text}\t1\t\n`).join(''),
  'one-column.csv': (all) => all.map((text) => `"${text.replaceAll('"', '""')}"\n`).join(''),
}

test.each(Object.keys(WRITERS))(
  '%s gives back its sentences in any encoding, gzipped or not',
  async (name) => {
    const folder = scratch()
    const middle = fc.string({ unit: fc.constantFrom(...Array.from('あ表ソｶ#*+@,"\\a1')), maxLength: 6 })
    const sentences = fc.array(
      middle.map((text) => `市は${text}の調査を行った。`),
      { minLength: 1, maxLength: 12 },
    )
    const encodings = fc.constantFrom('UTF-8', 'Shift_JIS', 'EUC-JP', 'UTF-16LE')
    const property = fc.asyncProperty(sentences, encodings, fc.boolean(), async (all, encoding, isZipped) => {
      fc.pre(!name.endsWith('.knp') || !all.join('').includes('\\'))
      const bytes = encode(WRITERS[name](all), encoding)
      const path = isZipped ? folder.write(`${name}.gz`, gzipSync(bytes)) : folder.write(name, bytes)
      expect((await readSource(path)).texts).toEqual(all)
    })
    await fc.assert(property, { seed: 1, numRuns: 40 })
  },
)

test('NFD and half-width kana are kept as written', async () => {
  const lines = ['ガスの調査が進んだ。'.normalize('NFD'), 'ﾃﾞｰﾀの分析を行う。']
  expect((await read('a.txt', lines.join('\n'))).texts).toEqual(lines)
})

test('an Aozora note that names a code point becomes that character', async () => {
  const { sentences } = await read('a.txt', aozora(['※［＃「土＋口」、U+20BB7、12-3］田が来た。']))
  expect(sentences).toEqual([{ text: '𠮷田が来た。', line: 10 }])
})

test.for([
  ['※［＃「てへん＋國」、第3水準1-84-89］《つか》む。', '摑む。'],
  ['※［＃「木＋吶のつくり」、第3水準1-85-54］と※［＃二の字点、1-2-22］。', '枘と〻。'],
  ['※［＃始め二重山括弧、1-1-52］題※［＃終わり二重山括弧、1-1-53］だ。', '《題》だ。'],
  ['※［＃「丿＋一」、第4水準2-1-1］と※［＃「口＋世」、12-3］。', '𠂉と※。'],
  [
    'いろ／＼としみ／″＼、ところ／″＼、時／″＼、ちょい／＼、思ひ／＼。',
    'いろいろとしみじみ、ところどころ、時々、ちょいちょい、思ひ思ひ。',
  ],
])('Aozora: %s', async ([written, plain]) => {
  expect((await read('a.txt', aozora([written]))).texts).toEqual([plain])
})

test.for([
  '',
  '\n※底本は、誤記です。\n追記。\nこのファイルは、インターネットの図書館、青空文庫で作られました。',
])('Aozora works keep the texts before, between and after them, titles and all', async (closing) => {
  const prose = Array.from({ length: 300 }, (_, at) => `作品《ひまわり》を${at}回見た。`)
  const work = aozora(['紳士《しんし》が来た。']) + closing
  const { sentences } = await read('a.txt', [prose[0], work, work, ...prose, work].join('\n'))
  const body = '紳士が来た。'
  expect(sentences.map(({ text }) => text)).toEqual([prose[0], body, body, ...prose, body])
  expect(sentences[1].line).toBe(11)
  const long = Array(5).fill(prose).flat()
  expect((await read('a.txt', [...long, work].join('\n'))).texts).toEqual([...long, body])
})

test('titles in 《》 do not make prose an Aozora text, but ruby does', async () => {
  const prose = ['作品《ひまわり》を見た。', '代表作《ゆめ》と《睡蓮》もある。']
  expect(await read('a.txt', prose.join('\n'))).toMatchObject({ format: 'text', texts: prose })
  expect((await read('a.txt', '紳士《しんし》が鉄砲《てっぽう》を持つ。')).texts).toEqual([
    '紳士が鉄砲を持つ。',
  ])
})

test('a second column of sentences is named, with the option that reads it', async () => {
  const { passedOver } = await read('a.csv', 'q,a\n何をしたか。,市は調査を行ったと発表した。\n')
  expect(passedOver).toMatchObject([
    { cause: { en: expect.stringContaining('"q" is not read') }, option: '--column' },
  ])
})

test('a column is chosen by name, number or path, and a wrong one lists the others', async () => {
  const csv = 'title,body\n会議を開く,市は調査を行ったと発表した。\n'
  expect(await read('a.csv', csv)).toMatchObject({ column: 'body', columns: ['body', 'title'] })
  expect((await read('a.csv', csv, { column: ' Title' })).texts).toEqual(['会議を開く'])
  expect((await read('a.txt', csv, { column: 'title' })).texts).toEqual(['会議を開く'])
  expect((await read('a.csv', csv, { column: '1' })).texts).toEqual(['会議を開く'])
  await expect(read('a.csv', csv, { column: 'x' })).rejects.toThrow(/a\.csv: there is no column "x".*"body"/)
  const json = '{"doc": {\n"title": "題だ",\n"parts": [\n{"text": "一つ目だ。"},\n{"text": "一つ目だ。"}]}}'
  expect((await read('a.json', json, { column: 'title' })).sentences).toEqual([{ text: '題だ', line: 2 }])
  expect(
    (await read('a.json', json, { column: 'doc.parts[].text' })).sentences.map(({ line }) => line),
  ).toEqual([4, 5])
})

test('fault: half a character in JSON is named, and the other rows are read', async () => {
  const rows = ['{"text":"調査を行う。"}', '{"text":"\\ud83d"}']
  for (const [name, content] of [
    ['a.jsonl', rows.join('\n')],
    ['a.json', `[${rows.join(',\n')}]`],
  ]) {
    expect(await read(name, content)).toMatchObject({ texts: ['調査を行う。'], rejected: [{ line: 2 }] })
  }
})

test('broken and bottomless JSON are refused', async () => {
  await expect(read('a.json', '{\n"a": "あ",\n"b" 1}')).rejects.toThrow(/a\.json:3: this is not valid JSON/)
  await expect(read('a.json', `${'['.repeat(500)}"あ"${']'.repeat(500)}`)).rejects.toThrow(/nested more than/)
})

describe.skipIf(!hasSharedData)('files as their makers saved them', () => {
  test.each([
    ['43754_ruby_17594.txt', 'aozora', 'Shift_JIS', 150, 200, /[《》｜＃]|底本/],
    ['20091026_173_hatoyama-yukio_general-policy-speech.txt', 'text', 'Shift_JIS', 200, 220, /[^。」）]$/],
    ['project-history.ja.txt', 'text', 'UTF-8', 600, 750, /^[ーンッをっ、。]/],
    ['gyosei-tetsuzuki-ho.txt', 'text', 'UTF-8', 330, 400, /^[にのを、]/],
    ['ja_gsd-ud-dev.first25.conllu', 'conllu', 'UTF-8', 25, 25, /\t/],
    ['wiki00080654.knp', 'knp', 'UTF-8', 13, 13, /NIL|S-ID/],
    ['e00008_ann.json', 'json', 'UTF-8', 36, 36, /"/],
    ['chabsa-test.tsv', 'table', 'UTF-8', 843, 843, /\t/],
  ])('%s', async (name, format, encoding, least, most, debris) => {
    const { texts, ...source } = await readSource(sharedFile(`raw/${name}`))
    expect(source).toMatchObject({ format, encoding, rejected: [] })
    expect(texts.length).toBeGreaterThanOrEqual(least)
    expect(texts.length).toBeLessThanOrEqual(most)
    expect(texts.filter((text) => debris.test(text))).toEqual([])
  })
})
