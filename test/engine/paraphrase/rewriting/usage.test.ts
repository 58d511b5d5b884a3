import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parseUses } from '../../../../main/engine/paraphrase/lexicon/usage'
import { countUses } from '../../../../main/engine/paraphrase/rewriting/mining'
import { packageFile } from '../../../../main/formats/package-files'
import { grammarWith, rewritingResources } from '../../../../main/formats/paraphraser'

const { parser, grammar } = rewritingResources()

test.each([
  ['警察が原因を詳しく調査した。', ['する', 'が', '警察が', '@が', 'を', '原因を', '詳しく']],
  ['原因が調査された。', ['される', '原因を']],
  ['現地調査した。', ['する', '+', '現地+']],
  ['原因の調査は長い。', ['原因の']],
])('%s counts these uses of its verb', (text, expected) => {
  const ways = []
  countUses(parser.parse(text), grammar, (word, way) => word === '調査する' && ways.push(way))
  expect(ways).toEqual(expected)
})

test.each(['verbs', 'nouns'])('the first, the last and a sample of the shipped %s are found', (name) => {
  const lines = readFileSync(packageFile(`resources/lexicon/usage/${name}.tsv`), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
  for (const line of [lines.at(-1), ...lines.filter((_, at) => at % 97 === 0)]) {
    const [word, uses] = line.split('\t')
    for (const [way, count] of parseUses(uses)) expect(grammar.count(word, way)).toBeGreaterThanOrEqual(count)
  }
  expect(['!', '調査すん', '\uffff'].map((word) => grammar.count(word, 'を'))).toEqual([0, 0, 0])
})

test.each([
  ['する:20 を:12', { target: 'を' }],
  ['する:20 自:9', { standsAlone: true }],
  ['する:20 に:14', { target: 'に' }],
  ['する:20 を:8 に:9 @に:7', { target: 'を', second: 'person' }],
])('a verb that no list has, used as in %s, gets its frame from that', (uses, frame) => {
  const mined = grammarWith((word) => parseUses(word === 'ぽよぽよする' ? uses : ''))
  expect(mined.frameOf('ぽよぽよする')).toMatchObject(frame)
})
