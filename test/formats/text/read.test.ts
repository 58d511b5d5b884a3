import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLines, readText } from '../../../main/formats/text/read'
import { openText } from '../../../main/formats/text/stream'
import { encode } from '../../support/encode'
import { scratch } from '../../support/vitest'

const ENCODINGS = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'Shift_JIS', 'EUC-JP']
const read = (bytes, options?) => readText(scratch().write('in.txt', bytes), options)

async function linesOf(path) {
  const lines = []
  for await (const line of readLines(path)) lines.push(line)
  return lines
}

test.each(ENCODINGS)('fault: %s is read with no option, however short the file', async (encoding) => {
  for (const text of ['影響を与えた。\n', 'id,text\r\n1,はい\r\n', '調査を行う', 'n,c,v\n感動,を,与える\n']) {
    expect(await read(encode(text, encoding))).toMatchObject({ text, encoding })
  }
})

test('byte order marks go, also where files were joined', async () => {
  expect((await read('\ufeff一\n\ufeff二\n')).text).toBe('一\n二\n')
})

test('ISO-2022-JP is not taken for ASCII', async () => {
  expect((await read('\x1b$B$O$$\x1b(B\n')).text).toBe('はい\n')
})

test('control characters and an empty file are text', async () => {
  expect((await read('影響\0を与えた\n')).text).toBe('影響\0を与えた\n')
  expect((await read('some text\0 and more\n')).text).toBe('some text\0 and more\n')
  expect(await read('')).toMatchObject({ text: '', encoding: 'ASCII' })
})

test('the encoding is chosen where the ASCII ends', async () => {
  const text = `${'1,plain\n'.repeat(100_000)}2,調査を行った\n`
  expect(await read(encode(text, 'Shift_JIS'))).toMatchObject({ text, encoding: 'Shift_JIS' })
})

test('fault: bytes that do not decode get a message naming the line and the encoding', async () => {
  const bytes = Buffer.concat([Buffer.from('調査を行った。\r\n'.repeat(30_000)), Buffer.of(0xff, 0x0a)])
  await expect(read(bytes)).rejects.toThrow(/in\.txt:30001: this is not valid UTF-8/)
  await expect(read(Buffer.from('一\n調査を行った').subarray(0, -1))).rejects.toThrow(/in\.txt:2: .*UTF-8/)
})

test('text that reads two ways is refused until its encoding is named', async () => {
  const bytes = encode('亜唖', 'EUC-JP')
  await expect(read(bytes)).rejects.toThrow(/in\.txt: the text could be Shift_JIS or EUC-JP/)
  expect((await read(bytes, { encoding: 'euc-jp' })).text).toBe('亜唖')
  expect((await read(bytes, { encoding: 'cp932' })).encoding).toBe('Shift_JIS')
  await expect(read(bytes, { encoding: 'morse' })).rejects.toThrow(/unknown encoding "morse"/)
})

test('a missing file, a folder and a cut gzip file are named', async () => {
  const folder = scratch()
  await expect(readText(folder.path('none.txt'))).rejects.toThrow(/none\.txt: no such file/)
  await expect(readText(folder.root)).rejects.toThrow(/this is a folder/)
  await expect(read(gzipSync('調査を行った。').subarray(0, -6))).rejects.toThrow(/in\.txt: the gzip data/)
})

test('a line past the limit is refused', async () => {
  const piece = Buffer.alloc(1 << 24, 'a')
  const endless = {
    name: 'endless',
    fractionRead: undefined,
    async *[Symbol.asyncIterator]() {
      for (;;) yield piece
    },
  }
  await expect(openText(endless)[Symbol.asyncIterator]().next()).rejects.toThrow(/endless:1: .*256 MB/)
}, 60_000)

test('lines and their numbers survive any encoding, line end, gzip and chunking', async () => {
  const folder = scratch()
  const line = fc.string({ unit: fc.constantFrom(...Array.from('影響を与えた表ソ上a, ')), maxLength: 60 })
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 1 }),
    fc.constantFrom(...ENCODINGS),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
    fc.constantFrom(1, 3000),
    async (some, encoding, lineEnd, isZipped, copies) => {
      const lines = Array.from({ length: copies }, () => ['これは本文です。', ...some]).flat()
      const bytes = encode(lines.join(lineEnd) + lineEnd, encoding)
      const found = await linesOf(folder.write('in', isZipped ? gzipSync(bytes) : bytes))
      expect(found.map(({ text }) => text).join('\n')).toBe(lines.join('\n'))
      expect(found.every(({ line: number }, index) => number === index + 1)).toBe(true)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 30 })
}, 60_000)
