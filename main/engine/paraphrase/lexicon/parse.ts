// The lexicon's text files; resources/lexicon/README.md describes them.
import { getOrCreate } from '../../collections'
import { UserError } from '../../user-error'
import { parsePattern } from '../items'
import type { NounRule, Pattern, Reading } from './lexicon'

const NOTHING = '-'
const ARGUABLE_MARK = '?'
const CLASS_MARK = '@'

interface Line {
  isIndented: boolean
  left: string[]
  right: string[]
}

const wordsOf = (text = '') => text.split(/[\s,、]+/).filter((word) => word !== '' && word !== NOTHING)
const marked = (words: string[], mark: string) =>
  words.filter((word) => word.startsWith(mark)).map((word) => word.slice(mark.length))
const unmarked = (words: string[], mark: string) => words.filter((word) => !word.startsWith(mark))

/** Every line is `words = words`, a comment or empty. */
function linesOf(text: string): Line[] {
  return text
    .split(/\r?\n/)
    .filter((line) => !/^\s*(#|$)/.test(line))
    .map((line) => {
      const [left, right] = line.split('=')
      return { isIndented: line.startsWith(' '), left: wordsOf(left), right: wordsOf(right) }
    })
}

const readingOf = (words: string[]): Reading => ({
  forms: unmarked(words, ARGUABLE_MARK),
  arguable: marked(words, ARGUABLE_MARK),
})

const ruleOf = (left: string[], right: string[]): NounRule => ({
  nouns: unmarked(left, CLASS_MARK),
  classes: marked(left, CLASS_MARK),
  ...readingOf(right),
})

/** Reads forms as a person types them: `する ?される`. */
export const parseReading = (text: string) => readingOf(wordsOf(text.normalize('NFKC')))

/** Reads a rule as a person types it: `感動 @感情 = させる`. */
export function parseRule(text: string): NounRule {
  const [left, right, ...more] = text.normalize('NFKC').split('=')
  if (right !== undefined && more.length === 0) return ruleOf(wordsOf(left), wordsOf(right))
  throw new UserError(
    `"${text}" is not a rule; write nouns, =, then forms, such as "感動 満足 = させる"`,
    `「${text}」は規則ではありません。「感動 満足 = させる」のように、名詞、=、形式の順に書いてください`,
  )
}

export const formatReading = ({ forms, arguable }: Reading) =>
  [...forms, ...arguable.map((form) => ARGUABLE_MARK + form)].join(' ') || NOTHING

export const formatRule = (rule: NounRule) =>
  `${[...rule.nouns, ...rule.classes.map((name) => CLASS_MARK + name)].join(' ')} = ${formatReading(rule)}`

export function requirePattern(text: string) {
  const pattern = parsePattern(text)
  if (pattern) return pattern
  throw new UserError(
    `"${text}" is not a pattern; write a case particle and a verb in its dictionary form, such as を与える`,
    `「${text}」はパターンではありません。「を与える」のように、格助詞と動詞の終止形を書いてください`,
  )
}

export function parsePatterns(text: string): Pattern[] {
  const patterns: Pattern[] = []
  let rules: NounRule[] = []
  for (const { isIndented, left, right } of linesOf(text)) {
    if (isIndented) {
      rules.push(ruleOf(left, right))
    } else {
      rules = []
      for (const name of left) patterns.push({ ...requirePattern(name), ...readingOf(right), rules })
    }
  }
  return patterns
}

export function parseClasses(text: string): Map<string, string[]> {
  const classes = new Map<string, string[]>()
  for (const { left, right } of linesOf(text)) getOrCreate(classes, left[0]!, () => []).push(...right)
  return classes
}

/** Gives each listed noun its verb, or takes it out of the action nouns. */
export function applyNounCorrections(verbs: Map<string, string>, text: string): void {
  for (const { left: nouns, right } of linesOf(text)) {
    const [verb] = right
    for (const noun of nouns) {
      if (verb === undefined) verbs.delete(noun)
      else verbs.set(noun, verb === 'する' ? `${noun}する` : verb)
    }
  }
}
