import { conjugate } from '../../text/conjugation'
import type { Token } from '../../text/tokens'
import { phraseOf } from '../forms'
import type { Construction } from './constructions'
import { textOf } from './phrases'

/** The お, ご or 御 before the noun, if it is a word of its own. */
export const honorificPrefix = ({ lead }: Construction): Token[] =>
  lead.slice(-1).filter(({ normal }) => /^[おご御]$/.test(normal))

/** The noun with its prefix, if it has one: ご説明, お願い. */
export function honorificNoun(construction: Construction): string | undefined {
  const written = textOf([...honorificPrefix(construction), ...construction.noun])
  return /^[おご御]/.test(written) ? written : undefined
}

/** ⟨v(n), form⟩, as humble as the light verb was: 確認いたす, ご説明する, 協力していただく. */
export function politePhrase(construction: Construction, form: string): string {
  const { verb, candidate } = construction
  const honorific = honorificNoun(construction)
  const humble = verb.replace(/する$/, 'いたす')
  switch (candidate.v) {
    case '致す':
      if (form === 'する') return honorific ? `${honorific}いたす` : humble
      break
    case '申し上げる':
    case '差し上げる':
      if (form === 'する') return honorific ? `${honorific}する` : humble
      break
    case 'する':
    case 'できる':
      if (honorific && /^(する|できる|される|させる)$/.test(form)) return honorific + form
      break
    case 'くれる':
    case 'くださる':
      if (form === 'する') return conjugate(verb, 'te') + candidate.v
      break
    case 'いただく':
    case 'いただける':
    case '賜る':
    case '頂戴する':
      return phraseOf(verb, form.replace('てもらう', 'ていただく'))
  }
  return phraseOf(verb, form)
}
