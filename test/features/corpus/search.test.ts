import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readProject } from '../../support/project'
import { searchSentences } from '../../../main/features/corpus/search'
import { shippedLexicon } from '../../../main/formats/shipped-lexicon'
import { addText } from '../../support/corpus'
import { scratch } from '../../support/vitest'

test('finds what reading every stored sentence finds, and pages past where it stops counting', async () => {
  const folder = scratch()
  const nouns = [...shippedLexicon().verbs].filter(([noun, verb]) => verb === `${noun}する`).slice(-3000)
  const project = folder.path('p.mekiki')
  await addText(project, folder.write('a.txt', nouns.map(([noun]) => `市が${noun}を行った。`).join('\n')))
  await readProject(project, (open) => {
    const all = searchSentences(open, '。').rows.map(({ text }) => text)
    expect(all.length).toBeGreaterThan(2000)
    const property = fc.property(
      fc.constantFrom(...all),
      fc.nat(4),
      fc.integer({ min: 1, max: 4 }),
      (text, from, length) => {
        const query = text.slice(from, from + length)
        const found = searchSentences(open, query).rows.map((row) => row.text)
        expect(found).toEqual(all.filter((other) => other.includes(query)))
      },
    )
    fc.assert(property, { seed: 1, numRuns: 50 })
    expect(searchSentences(open, '市', { limit: 10 })).toMatchObject({ total: 1000, hasMore: true })
    const last = searchSentences(open, '市', { offset: all.length - 1, limit: 10 })
    expect(last).toMatchObject({ total: all.length, hasMore: false, rows: [{ text: all.at(-1) }] })
  })
})
