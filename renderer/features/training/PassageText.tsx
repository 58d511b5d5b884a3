import type { Passage } from '../../../main/hosts/api/types'
import { Marked } from '../../components/Marked'

const JAPANESE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u

/** An instance's text, with its span highlighted. */
export function PassageText({ passage: { text, start, end } }: { passage: Passage }) {
  const spans = start === null || end === null ? [] : [{ start, end }]
  return <Marked text={text} spans={spans} lang={JAPANESE.test(text) ? 'ja' : 'en'} />
}
