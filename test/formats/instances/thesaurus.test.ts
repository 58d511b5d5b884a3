import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readThesaurus } from '../../../main/formats/instances/thesaurus'
import { encode } from '../../support/encode'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { scratch } from '../../support/vitest'

const read = async (content) =>
  Object.fromEntries(await readThesaurus(scratch().write('thesaurus.txt', content)))

test('reads the layout of 分類語彙表, in Shift_JIS, without its dividers', async () => {
  const record = (code, word) =>
    `000001,00001,A,体,自然,動物,動物,${code},01,01,01,${word}（よみ）,${word},よみ,みよ\r\n`
  const text =
    record('1.9901', '猫') + record('1.9902', '猫') + record('1.9901', '猫') + record('1.9901', '＊')
  expect(await read(encode(text, 'Shift_JIS'))).toEqual({ 猫: ['1.9901', '1.9902'] })
})

test.each([
  '猫\t1.9901,1.9902\nｲﾇ\t1.9903\n',
  'word\tcode\n猫\t1.9901\n\n猫\t1.9902\nイヌ\t1.9903',
  'Thesaurus\n語,コード\n猫,"1.9901,1.9902"\nイヌ,1.9903\n',
])('reads words and codes from %j', async (text) => {
  expect(await read(text)).toEqual({ 猫: ['1.9901', '1.9902'], イヌ: ['1.9903'] })
})

test('names the line that is no entry, and refuses a file with none', async () => {
  await expect(read('猫\t1.9901\n犬\n')).rejects.toThrow(/thesaurus\.txt:2: a thesaurus is/)
  await expect(read('ただの文章です。\n')).rejects.toThrow(/thesaurus\.txt: a thesaurus is/)
})

test('any lines give entries or a message for the user', async () => {
  const text = fc
    .array(fc.constantFrom(...Array.from('猫1.,\t\n"# ＊')), { maxLength: 40 })
    .map((parts) => parts.join(''))
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const outcome = await read(content).then(
        (entries) => Object.values(entries).every((codes) => codes.length > 0),
        (error) => error.name === 'UserError',
      )
      expect(outcome).toBe(true)
    }),
    { seed: 1 },
  )
})

test.skipIf(!hasSharedData)('reads a whole thesaurus', async () => {
  expect((await readThesaurus(sharedFile('thesaurus/wlsp-lemmas.tsv.gz'))).size).toBeGreaterThan(110_000)
})
