import { gzipSync } from 'node:zlib'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { sentencesOf } from '../../../main/engine/text/sentences'
import { listCandidates } from '../../../main/features/corpus/candidates'
import { searchSentences } from '../../../main/features/corpus/search'
import { addText, readSource } from '../../support/corpus'
import { DOCUMENT_WRITERS, docxOf, pdfOf, typeset, UNTIDY_WRITERS, wordRun } from '../../support/documents'
import { encode } from '../../support/encode'
import { readProject } from '../../support/project'
import { scratch } from '../../support/vitest'

const read = (name, content, options?) => readSource(scratch().write(name, content), options)

/** Model-written. */
const PARAGRAPHS = Array.from('市町村区県府都国').flatMap((place) => [
  `${place}は昨年の秋から、駅前の商店街で買い物をする人の数について調査を行った。郊外に大型店が開業したことが、売り上げに大きな影響を与えたとみられる。`,
  `応募した人は専門家から指導を受け、半年後に事業計画の発表を行う。${place}の担当者は「丁寧に説明を行い、理解を得たい」と話している。`,
])

test.each(Object.entries({ ...DOCUMENT_WRITERS, ...UNTIDY_WRITERS }))(
  '%s gives the sentences of its plain text, also gzipped and with no name to go by',
  async (name, write) => {
    const content = write(PARAGRAPHS)
    expect((await read(name, content)).texts).toEqual(PARAGRAPHS.flatMap(sentencesOf))
    expect((await read('unnamed', gzipSync(content))).texts).toEqual(PARAGRAPHS.flatMap(sentencesOf))
  },
)

test.each([
  [
    'a.html',
    '<p>市は調査を\n行った。</p><ul><li>会議の<li>を開く</ul>',
    ['市は調査を行った。', '会議の', 'を開く'],
  ],
  [
    'a.html',
    '<p>調査<sup>[1]</sup>を行い、10m<sup>2</sup>と<del>言う</del>分かる。',
    ['調査を行い、10m2と分かる。'],
  ],
  ['a.html', '<p hidden>隠す。</p><p>A&amp;B&#x3092;見る。', ['A&Bを見る。']],
  ['a.md', '# 見出し\n[確認](http://a.test)を**「至急」**行う[^1]。', ['見出し', '確認を「至急」行う。']],
  ['a.md', '| 項目 | 内容 |\n|---|---|\n| 点検 | _確認_を行う |', ['項目', '内容', '点検', '確認を行う']],
  ['a.txt', 'a<b かつ b>c なら 2**3 を返す。', ['a<b かつ b>c なら 2**3 を返す。']],
  ['a.csv', 'id,text\n1,<b>調査</b>を行った。\n', ['調査を行った。']],
])('%s: %j', async (name, content, texts) => {
  expect((await read(name, content)).texts).toEqual(texts)
})

test('a web page is read in the charset that it declares, and keeps its line numbers', async () => {
  const page = encode('<meta charset="euc-jp">\n<!--\n-->\n<p>確認を行う。</p>', 'EUC-JP')
  expect((await read('a.htm', page)).sentences).toEqual([{ text: '確認を行う。', line: 4 }])
})

test('Word text is read with its changes accepted, and without ruby or hidden text', async () => {
  const ruby = `<w:r><w:ruby><w:rt>${wordRun('ちょうさ')}</w:rt><w:rubyBase>${wordRun('調査')}</w:rubyBase></w:ruby></w:r>`
  const changes = `<w:del>${wordRun('やめた')}</w:del><w:ins>${wordRun('行った')}</w:ins>`
  const hidden = wordRun('秘密', '<w:rPr><w:vanish/></w:rPr>')
  const file = docxOf([wordRun('前書き'), ruby + wordRun('を') + hidden + changes + wordRun('。')])
  expect((await read('a.docx', file)).sentences).toEqual([
    { text: '前書き', line: 1 },
    { text: '調査を行った。', line: 2 },
  ])
})

test('a PDF loses its ruby, headers and page numbers, and names the pages with no text', async () => {
  const pages = typeset(PARAGRAPHS, 4)
  pages[0].splice(2, 0, { text: 'さくねん', x: 70, y: 560, size: 5 })
  const { sentences, texts, passedOver } = await read('a.pdf', pdfOf([...pages, []]))
  expect(texts).toEqual(PARAGRAPHS.flatMap(sentencesOf))
  expect(sentences.at(-1).line).toBe(pages.length)
  expect(passedOver[0].cause.en).toMatch(new RegExp(`blank or scanned: .*${pages.length + 1}`))
})

test('a subtitle with unreadable times is named, and the others are read', async () => {
  const file = '1\n00:00:01,000 --> 00:00:02,000\n確認を行う。\n\n2\n0a --> b\n消える。\n'
  expect(await read('a.srt', file)).toMatchObject({ texts: ['確認を行う。'], rejected: [{ line: 6 }] })
})

const LOCK = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>`

test.each([
  ['cut.pdf', pdfOf(typeset(PARAGRAPHS)).subarray(0, 300), 'not a PDF, or it is damaged'],
  ['text.pdf', '調査を行った。', 'not a PDF, or it is damaged'],
  ['empty.pdf', '', 'not a PDF, or it is damaged'],
  ['scan.pdf', pdfOf([[]]), 'run OCR on it first'],
  ['locked.pdf', pdfOf(typeset(PARAGRAPHS), LOCK), 'encrypted with a password'],
  ['cut.docx', docxOf([wordRun('調査')]).subarray(0, 100), 'not a Word document'],
  ['other.docx', Buffer.from(zipSync({ 'a.txt': strToU8('調査') })), 'not a Word document'],
  ['old.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'has a password or is in the old format'],
  ['deep.html', '<div>'.repeat(6000), 'nested more than'],
])('%s is refused by name, with the reason', async (name, content, reason) => {
  await expect(read(name, content)).rejects.toThrow(new RegExp(`${name}: .*${reason}`))
})

test('a stray space or a radical hides no candidate, and the sentence is kept as written', async () => {
  const folder = scratch()
  const lines = ['市は駅前で人の数について調 査を行った。', '店は営業時間の延⻑を⾏った。']
  await addText(folder.path('a.mekiki'), folder.write('a.txt', lines.join('\n')))
  await readProject(folder.path('a.mekiki'), (project) => {
    expect(listCandidates(project).map(({ n, c, v }) => n + c + v)).toEqual(['延長を行う', '調査を行う'])
    expect(searchSentences(project, '延長', { limit: 5 }).rows).toMatchObject([{ text: lines[1] }])
  })
})
