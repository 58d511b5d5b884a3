import { readdirSync, readFileSync } from 'node:fs'
import { FORM_KINDS, type ListedForm, normalizeForm } from '../engine/paraphrase/forms'
import { patternKey } from '../engine/paraphrase/items'
import type { Lexicon } from '../engine/paraphrase/lexicon/lexicon'
import { applyNounCorrections, parseClasses, parsePatterns } from '../engine/paraphrase/lexicon/parse'
import { UserError } from '../engine/user-error'
import { packageFile } from './package-files'

const FOLDER = 'resources/lexicon'

const read = (path: string) => readFileSync(packageFile(path), 'utf8')

function readLexicon(): Lexicon {
  const verbs = new Map<string, string>(JSON.parse(read('out/resources/action-nouns.json')))
  applyNounCorrections(verbs, read(`${FOLDER}/noun-corrections.txt`))
  const patterns = readdirSync(packageFile(`${FOLDER}/patterns`))
    .filter((file) => file.endsWith('.txt'))
    .sort()
    .flatMap((file) => parsePatterns(read(`${FOLDER}/patterns/${file}`)))
  return {
    patterns: new Map(patterns.map((pattern) => [patternKey(pattern), pattern])),
    verbs,
    classes: parseClasses(read(`${FOLDER}/noun-classes.txt`)),
  }
}

let lexicon: Lexicon | undefined

/** The lexicon that ships with Mekiki, read once. */
export const shippedLexicon = () => (lexicon ??= readLexicon())

const FORMS_FILE = 'resources/lexicon/forms.tsv'

/** Reads lines of form, kind and two glosses, separated by tabs. Lines that start with # are comments. */
export function parseForms(text: string, file: string): ListedForm[] {
  return text.split(/\r?\n/).flatMap((line, index) => {
    const [form = '', kindName, en = '', ja = en] = line.split('\t').map((cell) => cell.trim())
    if (form === '' || form === 'form' || form.startsWith('#')) return []
    try {
      return { form: normalizeForm(form), kind: kindNamed(kindName), gloss: { en, ja } }
    } catch (error) {
      throw error instanceof UserError ? error.at(file, index + 1) : error
    }
  })
}

function kindNamed(name: string | undefined): ListedForm['kind'] {
  const kind = FORM_KINDS.find((known) => known === name)
  if (kind) return kind
  const kinds = FORM_KINDS.join(', ')
  throw new UserError(`The kind must be one of ${kinds}.`, `種類は ${kinds} のいずれかにしてください。`)
}

let shipped: ListedForm[] | undefined

/** The forms that are offered, in order. */
export const loadForms = (): readonly ListedForm[] =>
  (shipped ??= parseForms(readFileSync(packageFile(FORMS_FILE), 'utf8'), FORMS_FILE))
