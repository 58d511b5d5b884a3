import { groupBy, range } from '../../main/engine/collections'
import { seededRandom, shuffled } from '../../main/engine/random'
import { corpusFiles, sharedLines } from './corpus-lines'

export const readSenses = (set: string) => sharedLines(`wsd/${set}.jsonl.gz`).map((line) => JSON.parse(line))

/** A tenth of each word's labels, changed to another of its labels at random. */
export function withChangedLabels(instances, seed: number) {
  const random = seededRandom(seed)
  return [...groupBy(instances, ({ word }) => word).values()].flatMap((rows) => {
    const labels = [...new Set(rows.map(({ label }) => label))]
    const changed = new Set(shuffled(rows, random).slice(0, Math.round(rows.length / 10)))
    const otherThan = (label) => shuffled(labels, random).find((other) => other !== label)
    return rows.map((row) =>
      changed.has(row)
        ? { ...row, label: otherThan(row.label), isChanged: true }
        : { ...row, isChanged: false },
    )
  })
}

/** One large problem from the corpus: which of its files a text is from, or which particle a blank hides. */
export function corpusInstances(kind: 'texts' | 'spans', count: number) {
  const random = seededRandom(0)
  const instances = corpusFiles().flatMap((file) =>
    shuffled(sharedLines(`corpus/${file}`), random)
      .slice(0, 15_000)
      .flatMap((text) => (kind === 'texts' ? { text, label: file } : withBlank(text))),
  )
  return shuffled(instances, random).slice(0, count)
}

function withBlank(text: string) {
  const points = Array.from(text)
  const start = points.findIndex((character, at) => at > 2 && 'がをにでと'.includes(character))
  return start < 0
    ? []
    : { text: points.with(start, '〇').join(''), label: points[start], start, end: start + 1 }
}

/** Sentences labelled with the stretch of Wikipedia that they are from, dealt in turn to a source and a target. */
export function manyClasses(classCount: number, perClass: number) {
  const lines = sharedLines('corpus/wikipedia-kyoto.txt.gz').filter(({ length }) => length >= 15)
  const rows = range(classCount).flatMap((label) =>
    lines
      .slice(1000 * label, 1000 * label + 2 * perClass)
      .map((text, at) => ({ id: `${label}-${at}`, text, label: `c${label}` })),
  )
  return { source: rows.filter((_, at) => at % 2 === 0), target: rows.filter((_, at) => at % 2 === 1) }
}

/** Each class is a run of sentences from one place in the corpus: ten places in each of its twelve files. */
export const corpusRuns = (perClass: number) =>
  corpusFiles().flatMap((file) => {
    const lines = sharedLines(`corpus/${file}`)
    return range(10).flatMap((part) => {
      const start = Math.floor((part * lines.length) / 10)
      return lines.slice(start, start + perClass).map((text) => ({ text, label: `${file} ${part}` }))
    })
  })

/** Documents of 100 sentences of Wikipedia, labelled with the third of it that they are from. */
export function longDocuments(count: number) {
  const lines = sharedLines('corpus/wikipedia-kyoto.txt.gz')
  const [random, third] = [seededRandom(0), Math.floor(lines.length / 3)]
  return range(count).map((at) => ({
    text: range(100)
      .map(() => lines[(at % 3) * third + Math.floor(random() * third)])
      .join(''),
    label: `c${at % 3}`,
  }))
}

/** Copies of 200 sentences, of which one in twenty has a label at random. */
export function heavilyCopied(count: number) {
  const [originals, random] = [corpusInstances('texts', 200), seededRandom(0)]
  const any = () => originals[Math.floor(random() * originals.length)]
  return range(count).map(() => ({
    ...any(),
    ...(random() < 0.05 && { label: any().label }),
  }))
}
