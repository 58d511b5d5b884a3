// A sentence is analysed without its line breaks, stray spaces and emphasis. This puts the results back among them.
import type { Span } from '../../text/parser'
import { applyEdits, type Edit, type EditedText } from './edits'

const EMPHASIS = /<\/?(?:a|b|i|u|em|strong|span|font|mark)(?: [^<>\n]{0,300})?>|\*\*/gi
const LINE_BREAK = /[\r\n]\s*/

export const withoutEmphasisMarks = (text: string) => text.replace(EMPHASIS, '')

const isSpace = (character: string | undefined) => /\s/.test(character ?? '')

/** Two edits in place of one, which leave alone the longest run that it would only write again, such as the noun. */
function narrowed(clean: readonly string[], edit: Edit): Edit[] {
  const [old, added] = [clean.slice(edit.start, edit.end), Array.from(edit.text)]
  let best = { from: 0, to: 0, length: 0 }
  for (const from of old.keys()) {
    for (const to of added.keys()) {
      let length = 0
      while (from + length < old.length && old[from + length] === added[to + length]) length++
      if (length > best.length) best = { from, to, length }
    }
  }
  const { from, to, length } = best
  return [
    { start: edit.start, end: edit.start + from, text: added.slice(0, to).join('') },
    { start: edit.start + from + length, end: edit.end, text: added.slice(to + length).join('') },
  ].filter(({ start, end, text }) => start < end || text !== '')
}

/** `clean` and `written` differ only in white space and marks of emphasis. */
export function placesIn(written: string, clean: string) {
  const characters = Array.from(written)
  const blanked = Array.from(written.replace(EMPHASIS, (mark) => ' '.repeat(Array.from(mark).length)))
  let next = 0
  const places = Array.from(clean, (character): Span => {
    // A space that stands for a line break was never written.
    if (isSpace(character) && !isSpace(characters[next])) return [next, next]
    while (!isSpace(character) && isSpace(blanked[next])) next++
    return [next, ++next]
  })

  function span([start, end]: Span): Span {
    const to = places[end - 1]?.[1] ?? 0
    return [start < end ? places[start]![0] : to, to]
  }

  /** Marks among the words that are replaced come after the new ones. So does a line break, but not before a 。 or 、. */
  function edit({ start, end, text }: Edit): Edit {
    const [from, to] = span([start, end])
    const replaced = characters.slice(from, to).join('')
    const marks = replaced.match(EMPHASIS)?.join('') ?? ''
    const lineBreak = LINE_BREAK.exec(replaced)?.[0] ?? ''
    const isAtStop = /[。、．，]/.test(characters[to] ?? '')
    return { start: from, end: to, text: isAtStop ? lineBreak + text + marks : text + marks + lineBreak }
  }

  return {
    span,
    edited: ({ edits }: EditedText) =>
      applyEdits(written, edits.flatMap((each) => narrowed(Array.from(clean), each)).map(edit)),
  }
}
