import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { patternKey } from '../../../../main/engine/paraphrase/items'
import { verbOf } from '../../../../main/engine/paraphrase/lexicon/lexicon'
import { formatRule, parsePatterns, parseRule } from '../../../../main/engine/paraphrase/lexicon/parse'
import { loadForms, shippedLexicon } from '../../../../main/formats/shipped-lexicon'

const lexicon = shippedLexicon()
const patterns = [...lexicon.patterns.values()]
const rules = patterns.flatMap((pattern) => pattern.rules)

test.each([
  ['感動', '感動する'],
  ['動き', '動く'],
  ['助け', '助ける'],
  ['取組', '取り組む'],
  ['ご説明', '説明する'],
  ['効率化', '効率化する'],
  ['食文化', undefined],
  ['机', undefined],
  ['パン', undefined],
  ['ため', undefined],
])('the verb of %s is %s', (noun, verb) => {
  expect(verbOf(lexicon, noun)).toBe(verb)
})

test('the shipped files list no pattern twice', () => {
  const folder = 'resources/lexicon/patterns'
  const keys = readdirSync(folder).flatMap((file) =>
    parsePatterns(readFileSync(`${folder}/${file}`, 'utf8')).map(patternKey),
  )
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([])
  expect(keys.length).toBeGreaterThan(400)
})

test('every form, class and noun that the shipped files name exists', () => {
  const listed = new Set(loadForms().map(({ form }) => form))
  const forms = [...patterns, ...rules].flatMap((reading) => [...reading.forms, ...reading.arguable])
  expect(forms.filter((form) => !listed.has(form))).toEqual([])
  expect(rules.flatMap((rule) => rule.classes).filter((name) => !lexicon.classes.has(name))).toEqual([])
  const nouns = [...rules.flatMap((rule) => rule.nouns), ...[...lexicon.classes.values()].flat()]
  expect(nouns.filter((noun) => !verbOf(lexicon, noun))).toEqual([])
})

test('patterns on one line share their forms and rules', () => {
  const [first, second] = parsePatterns(
    '# note\nを受ける を浴びる = される ?してもらう\n  感銘 @感情 = する\n  思い = -\n',
  )
  expect(first).toEqual({
    c: 'を',
    v: '受ける',
    forms: ['される'],
    arguable: ['してもらう'],
    rules: [
      { nouns: ['感銘'], classes: ['感情'], forms: ['する'], arguable: [] },
      { nouns: ['思い'], classes: [], forms: [], arguable: [] },
    ],
  })
  expect(second).toEqual({ ...first, v: '浴びる' })
})

test('a rule typed with an IME reads as a clean one', () => {
  expect(formatRule(parseRule('感動、満足　＠感情＝させる　？される'))).toBe(
    '感動 満足 @感情 = させる ?される',
  )
  expect(() => parseRule('感動 させる')).toThrow('is not a rule')
})
