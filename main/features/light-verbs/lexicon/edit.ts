// Edits of the project's lexicon. Each takes words as they were typed, and refuses what would not work.
import { isDeepStrictEqual } from 'node:util'
import type { Project } from '../../../core/project'
import { normalizeForm } from '../../../engine/paraphrase/forms'
import { normalizeWord, patternKey } from '../../../engine/paraphrase/items'
import { LexiconIndex } from '../../../engine/paraphrase/judge/lexicon-index'
import type { RuleType } from '../../../engine/paraphrase/judge/paper-rules'
import type { Lexicon, NounRule, Pattern, Reading } from '../../../engine/paraphrase/lexicon/lexicon'
import { requirePattern } from '../../../engine/paraphrase/lexicon/parse'
import { UserError } from '../../../engine/user-error'
import { loadForms, shippedLexicon } from '../../../formats/shipped-lexicon'
import { addPattern, lexiconEdits, projectLexicon, setEdit } from './lexicon'

const MAX_WORD_LENGTH = 40
const DICTIONARY_FORM = /.[うくぐすずつぬぶむる]$/

function requireWord(typed: string): string {
  const word = normalizeWord(typed)
  if (word !== '' && word.length <= MAX_WORD_LENGTH) return word
  throw new UserError(
    `a word must have 1 to ${MAX_WORD_LENGTH} characters`,
    `語は 1〜${MAX_WORD_LENGTH} 文字で書いてください`,
  )
}

const distinct = (words: readonly string[], normalize: (word: string) => string) => [
  ...new Set(words.map(normalize)),
]

function cleanReading(reading: Reading): Reading {
  const forms = distinct(reading.forms, normalizeForm)
  return {
    forms,
    arguable: distinct(reading.arguable, normalizeForm).filter((form) => !forms.includes(form)),
  }
}

function cleanRule(lexicon: Lexicon, rule: NounRule): NounRule {
  const [nouns, classes] = [distinct(rule.nouns, requireWord), distinct(rule.classes, requireWord)]
  const unknown = classes.find((name) => !lexicon.classes.has(name))
  if (unknown)
    throw new UserError(
      `there is no noun class called ${unknown}`,
      `「${unknown}」という名詞クラスはありません`,
    )
  if (nouns.length + classes.length === 0) {
    throw new UserError('a rule needs a noun or a class', '規則には名詞かクラスが必要です')
  }
  return { nouns, classes, ...cleanReading(rule) }
}

/** Lists a pattern, unless it is listed, and returns its key. */
export function createPattern(project: Project, name: string): string {
  const id = requirePattern(requireWord(name))
  addPattern(project, id)
  return patternKey(id)
}

/** Adds or replaces a pattern, and returns its key. */
export function savePattern(project: Project, name: string, content: Omit<Pattern, 'c' | 'v'>): string {
  const id = requirePattern(requireWord(name))
  const reading = cleanReading(content)
  const rules = content.rules.map((rule) => cleanRule(projectLexicon(project), rule))
  const isOpen = content.isOpen === true && reading.forms.length + reading.arguable.length === 0
  setEdit(project, 'patterns', patternKey(id), { ...id, ...reading, rules, isOpen })
  return patternKey(id)
}

export function listedPattern(lexicon: Lexicon, name: string): Pattern {
  const pattern = lexicon.patterns.get(patternKey(requirePattern(name)))
  if (pattern) return pattern
  throw new UserError(`${name} is not in the lexicon`, `「${name}」は辞書にありません`)
}

/** Its judgments stay. */
export function removePattern(project: Project, name: string): void {
  const key = patternKey(listedPattern(projectLexicon(project), name))
  setEdit(project, 'patterns', key, shippedLexicon().patterns.has(key) ? null : undefined)
}

/** Brings back the pattern as it shipped. */
export function resetPattern(project: Project, name: string): void {
  setEdit(project, 'patterns', patternKey(listedPattern(shippedLexicon(), name)), undefined)
}

/** Null goes back to the induced type. */
export function setRuleType(project: Project, name: string, type: RuleType | null): void {
  setEdit(project, 'ruleTypes', patternKey(requirePattern(name)), type ?? undefined)
}

function requireVerb(typed: string): string {
  const verb = requireWord(typed)
  if (DICTIONARY_FORM.test(verb)) return verb
  throw new UserError(
    `"${verb}" is not a verb in its dictionary form, such as 感動する or 動く`,
    `「${verb}」は動詞の終止形ではありません。「感動する」「動く」のように書いてください`,
  )
}

/** Puts the noun, and with it the others of its verb, in exactly these classes. A class is made by its first noun. */
function setClasses(project: Project, noun: string, wanted: readonly string[]): void {
  const lexicon = projectLexicon(project)
  const index = new LexiconIndex(lexicon)
  for (const name of new Set([...index.classesOf(noun), ...wanted])) {
    const nouns = lexicon.classes.get(name) ?? []
    const others = nouns.filter((other) => index.classKey(other) !== index.classKey(noun))
    if (wanted.includes(name) === others.length < nouns.length) continue
    setEdit(project, 'classes', name, wanted.includes(name) ? [...nouns, noun] : others)
  }
}

/** A null verb says that the noun is not an action noun. What is left out stays as it is. */
export function saveNoun(
  project: Project,
  typed: string,
  change: { verb?: string | null; classes?: readonly string[] },
): void {
  const noun = requireWord(typed)
  const verb = typeof change.verb === 'string' ? requireVerb(change.verb) : change.verb
  const classes = change.classes && distinct(change.classes, requireWord)
  project.transaction(() => {
    const isAsShipped = verb === (shippedLexicon().verbs.get(noun) ?? null)
    if (verb !== undefined) setEdit(project, 'verbs', noun, isAsShipped ? undefined : verb)
    if (classes) setClasses(project, noun, classes)
  })
}

/** Brings back a noun's verb and classes as they shipped. One that did not ship goes. */
export function resetNoun(project: Project, typed: string): void {
  const noun = requireWord(typed)
  const index = new LexiconIndex(shippedLexicon())
  const isOwn = (other: string) =>
    other === noun ||
    (index.classKey(other) === index.classKey(noun) && !projectLexicon(project).reassigned?.has(other))
  project.transaction(() => {
    setEdit(project, 'verbs', noun, undefined)
    for (const [name, nouns] of lexiconEdits(project).classes) {
      const shipped = shippedLexicon().classes.get(name) ?? []
      const kept = (nouns ?? []).filter((other) => !isOwn(other))
      const restored = new Set([...shipped.filter((other) => isOwn(other) || kept.includes(other)), ...kept])
      setEdit(project, 'classes', name, isDeepStrictEqual([...restored], shipped) ? undefined : [...restored])
    }
  })
}

export function addForm(project: Project, typed: string, gloss = ''): void {
  const form = normalizeForm(typed)
  if (loadForms().some((listed) => listed.form === form)) {
    throw new UserError(`${form} is already listed`, `「${form}」はすでに一覧にあります`)
  }
  setEdit(project, 'forms', form, gloss.trim())
}

export function removeForm(project: Project, typed: string): void {
  const added = new Map(lexiconEdits(project).forms)
  const form = added.has(typed) ? typed : normalizeForm(typed)
  if (!added.has(form)) {
    throw new UserError(
      `${form} was not added in this project`,
      `「${form}」はこのプロジェクトで追加した形式ではありません`,
    )
  }
  setEdit(project, 'forms', form, undefined)
}
