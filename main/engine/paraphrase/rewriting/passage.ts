import { splitSentences } from '../../text/sentences'
import type { Finding, Paraphraser } from './paraphraser'

/** Its span and edits count from the start of its sentence. */
export interface PlacedFinding extends Finding {
  sentence: string
  /** Where the sentence starts in the passage, in code points. */
  offset: number
}

/** Analyses running text a sentence at a time, so that each rewrite holds only its own sentence. */
export function findInPassage(paraphraser: Paraphraser, passage: string): PlacedFinding[] {
  const findings: PlacedFinding[] = []
  let unitsCounted = 0
  let offset = 0
  for (const { 0: line, index: lineStart } of passage.matchAll(/.+/g)) {
    splitSentences(line, (sentence, start) => {
      offset += Array.from(passage.slice(unitsCounted, lineStart + start)).length
      unitsCounted = lineStart + start
      findings.push(...paraphraser.analyze(sentence).map((finding) => ({ ...finding, sentence, offset })))
    })
  }
  return findings
}
