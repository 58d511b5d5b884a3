import { stringify } from 'yaml'
import type { SurfaceRule } from '../engine/paraphrase/rewriting/surface-rules'

/** Only after a particle or punctuation: anything else may modify the noun, as in 事故の調査 and 大きな影響. */
const AT_PHRASE_START = '(?<![^\\s、。「はがにでへもらて])'

const anyOf = (words: string[]) => words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|')

/** The rules as a prh file, which textlint-rule-prh reads. prh checks each rule's spec when it loads. */
export function prhYaml(rules: readonly SurfaceRule[]): string {
  const entries = rules.map(({ stems, endings, replacement }) => ({
    expected: `$1${replacement.replaceAll('$', '$$$$')}`,
    pattern: `/${AT_PHRASE_START}(${anyOf(stems)})(?:${anyOf(endings)})/`,
    specs: [{ from: stems[0]! + endings[0]!, to: stems[0]! + replacement }],
  }))
  return stringify({ version: 1, rules: entries }, { lineWidth: 0 })
}
