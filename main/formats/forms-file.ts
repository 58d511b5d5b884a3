import { readFileSync } from 'node:fs'
import { FORM_KINDS, type ListedForm, normalizeForm } from '../engine/paraphrase/forms'
import { UserError } from '../engine/user-error'
import { packageFile } from './package-files'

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
