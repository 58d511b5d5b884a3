import { readFileSync } from 'node:fs'
import type { Parser, Span } from '../../main/engine/text/parser'

export interface GoldSentence {
  id: string
  text: string
  triples: { c_span: Span; v_span: Span }[]
}

export const readTreebank = (path: string) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as GoldSentence)

/** Tokenizers cut words differently, so a triple is right if its particle starts right and its verb overlaps. */
export const isGold = ({ triples }: GoldSentence, particleStart: number, [start, end]: Span) =>
  triples.some(({ c_span, v_span }) => c_span[0] === particleStart && v_span[0] < end && start < v_span[1])

export class TripleScore {
  private right = 0
  private found = 0
  private gold = 0

  add(parser: Parser, sentence: GoldSentence): void {
    const { triples } = parser.parse(sentence.text)
    this.right += triples.filter(({ cSpan, vSpan }) => isGold(sentence, cSpan[0], vSpan)).length
    this.found += triples.length
    this.gold += sentence.triples.length
  }

  get f(): number {
    return (2 * this.right) / (this.found + this.gold)
  }

  toString(): string {
    const [precision, recall] = [this.found, this.gold].map((all) => (this.right / all).toFixed(3))
    return `precision ${precision}, recall ${recall}, F ${this.f.toFixed(3)}`
  }
}
