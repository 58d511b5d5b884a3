import type { Passage } from '../../../main/hosts/api/types'
import { Marked } from '../../components/Marked'

const JAPANESE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u

const languageOf = (text: string) => (JAPANESE.test(text) ? 'ja' : 'en')

const SECOND_TEXT = {
  display: 'block',
  marginTop: '0.3em',
  paddingLeft: '0.6em',
  borderLeft: '3px solid var(--mantine-color-default-border)',
}

/** An instance's text, with its span highlighted and any second text below it. */
export function PassageText({ passage: { text, text2, start, end } }: { passage: Passage }) {
  const spans = start === null || end === null ? [] : [{ start, end }]
  return (
    <>
      <Marked text={text} spans={spans} lang={languageOf(text)} />
      {text2 && (
        <span style={SECOND_TEXT}>
          <Marked text={text2} spans={[]} lang={languageOf(text2)} />
        </span>
      )}
    </>
  )
}
