// The formats that are read as a stream of lines, so that a file may be of any size.
import { layoutOf, RunningText, type Sentence } from '../../engine/text/running-text'
import { cutToLength } from '../../engine/text/sentences'
import { aozoraReader, hasLegend } from './aozora'
import type { SourceFormat } from './source'
import { conlluReader, knpReader, mecabReader, type TreebankReader } from './treebanks'

/** Reads lines in batches; called once more, with none, at the end of the file. */
export type LineReader = (lines: string[] | undefined, firstLine: number) => Sentence[]

/** An Aozora work may come after any amount of other text. */
function proseReader(running: RunningText, isDetected: boolean): LineReader {
  let aozora: LineReader | undefined
  return (lines, firstLine) => {
    if (aozora) return aozora(lines, firstLine)
    if (!lines) return running.finish()
    if (!isDetected || !hasLegend(lines)) return running.add(lines, firstLine)
    aozora = aozoraReader(lines, firstLine)
    return [...running.finish(), ...aozora(lines, firstLine)]
  }
}

/** For a format that says where each sentence ends. */
function givenReader(read: TreebankReader): LineReader {
  return (lines = [''], firstLine) => {
    const sentences: Sentence[] = []
    lines.forEach((written, index) => {
      const sentence = read(written, firstLine + index)
      if (sentence) cutToLength(sentence.text, (text) => sentences.push({ text, line: sentence.line }))
    })
    return sentences
  }
}

function mecabProseReader(head: readonly string[]): LineReader {
  const givenIn = (read: TreebankReader, lines: readonly string[], firstLine: number) =>
    lines.flatMap((written, index) => read(written, firstLine + index) ?? [])
  const running = new RunningText(layoutOf(givenIn(mecabReader(), head, 1).map(({ text }) => text)))
  const read = mecabReader()
  return (lines, firstLine) => {
    for (const { text, line } of givenIn(read, lines ?? [''], firstLine)) running.take(text, line)
    return lines ? running.add([], 0) : running.finish()
  }
}

export function lineReader(format: SourceFormat, head: readonly string[], isDetected: boolean): LineReader {
  if (format === 'conllu') return givenReader(conlluReader())
  if (format === 'knp') return givenReader(knpReader())
  if (format === 'mecab') return mecabProseReader(head)
  if (format === 'lines') return givenReader((text, line) => ({ text, line }))
  if (format === 'aozora') return aozoraReader(head)
  return proseReader(new RunningText(layoutOf(head)), isDetected)
}
