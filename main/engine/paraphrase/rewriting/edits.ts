/** Replaces `[start, end)` of a text, in code points, by `text`. */
export interface Edit {
  start: number
  end: number
  text: string
}

/** An edit that also knows where its text stands in the result. */
export interface AppliedEdit extends Edit {
  newStart: number
  newEnd: number
}

export interface EditedText {
  text: string
  /** In order. Edits that touch are joined. */
  edits: AppliedEdit[]
}

/** Slices by code point. Most texts have none beyond U+FFFF, and need no array. */
function slicerOf(text: string): (start: number, end?: number) => string {
  if (!/[\ud800-\udfff]/.test(text)) return (start, end) => text.slice(start, end)
  const points = Array.from(text)
  return (start, end) => points.slice(start, end).join('')
}

export function applyEdits(original: string, edits: readonly Edit[]): EditedText {
  const slice = slicerOf(original)
  const applied: AppliedEdit[] = []
  let text = ''
  let done = 0
  let shift = 0
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const newStart = edit.start + shift
    const newEnd = newStart + Array.from(edit.text).length
    text += slice(done, edit.start) + edit.text
    const previous = applied.at(-1)
    if (previous?.end === edit.start)
      Object.assign(previous, { end: edit.end, text: previous.text + edit.text, newEnd })
    else applied.push({ ...edit, newStart, newEnd })
    done = edit.end
    shift = newEnd - edit.end
  }
  return { text: text + slice(done), edits: applied }
}
