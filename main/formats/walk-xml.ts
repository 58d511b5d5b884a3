// The XML inside Word and Excel files.
import { Parser } from 'saxen'

export type Attributes = Record<string, string | undefined>

interface Visitor {
  open?: (name: string, attributes: () => Attributes) => void
  /** `text` is that of an element with no children. */
  close?: (name: string, text: string) => void
}

/** Furigana, in Excel and in Word, and Word's second copy of a drawing for older programs. */
const NOT_TEXT = new Set(['rPh', 'rt', 'Fallback'])

/** Names come without their namespace prefix. */
export function walk(xml: string, { open, close }: Visitor): void {
  const local = (name: string) => name.slice(name.indexOf(':') + 1)
  let text = ''
  let skippedDepth = 0
  const parser = new Parser()
  parser.on('openTag', (name, attributes, decode) => {
    text = ''
    if (skippedDepth > 0 || NOT_TEXT.has(local(name))) {
      skippedDepth++
      return
    }
    open?.(local(name), () => {
      const decoded: Attributes = {}
      for (const [key, value] of Object.entries(attributes())) decoded[local(key)] = decode(value)
      return decoded
    })
  })
  parser.on('text', (piece, decode) => (text += decode(piece)))
  parser.on('cdata', (piece) => (text += piece))
  parser.on('closeTag', (name) => {
    if (skippedDepth > 0) skippedDepth--
    else close?.(local(name), text)
  })
  if (xml !== '') parser.parse(xml)
}
