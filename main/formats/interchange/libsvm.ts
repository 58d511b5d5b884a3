import { compareText, getOrCreate } from '../../engine/collections'
import { jsonLines, type WrittenFiles } from './task'

export interface FeatureRow {
  /** Names the row in the file of rows. */
  about: object
  label: string | null
  weight: number
  features: Iterable<string>
}

/** Binary features. Labels and features are numbered from 1, and 0 stands for no label. */
export function libsvmFiles(rows: readonly FeatureRow[]): WrittenFiles {
  const sorted = [...new Set(rows.flatMap(({ label }) => label ?? []))].sort(compareText)
  const labels = new Map(sorted.map((label, index) => [label, index + 1]))
  const features = new Map<string, number>()
  const lines = rows.map((row) => {
    const indices = new Set(
      Array.from(row.features, (name) => getOrCreate(features, name, () => features.size + 1)),
    )
    const cells = [...indices].sort((a, b) => a - b).map((index) => ` ${index}:1`)
    return `${row.label === null ? 0 : labels.get(row.label)}${cells.join('')}\n`
  })
  return {
    '': lines.join(''),
    '.weights': rows.map(({ weight }) => `${weight}\n`).join(''),
    '.rows.jsonl': jsonLines(rows.map(({ about }) => about)),
    '.labels.jsonl': jsonLines(Array.from(labels, ([label, index]) => ({ index, label }))),
    '.features.jsonl': jsonLines(Array.from(features, ([feature, index]) => ({ index, feature }))),
  }
}
