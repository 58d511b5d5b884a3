// What `suspects` found, by column, and how it is printed.
import type { Printer } from '../../../core/operation'
import { outlookOf } from '../../../engine/classify/suspects/outlook'
import { isMislabelled } from '../../../engine/classify/suspects/suspicions'
import type { Suspect } from '../../../engine/classify/suspects/find-suspects'
import { range } from '../../../engine/collections'
import type { TextList } from '../../../engine/text-list'
import { ByteOutput, Snippets } from '../../../formats/byte-output'
import type { Categories } from '../../../formats/instances/read-probabilities'
import { describeOutlook, describeWeakModels, type WordModel } from '../review/wording'

export interface SuspectTable {
  ids: TextList
  labels: Categories
  scores: Float64Array
  /** Places among the labels' names. */
  suggested: Int32Array
  /** By row, the ids of its copies with another label. */
  conflicts: Map<number, string[]>
  /** With a target only. */
  unlike?: (Pick<Suspect, 'unlikeness' | 'isUnlikeTarget'> | undefined)[]
  models: WordModel[]
}

/** All of a row but its id and score. */
function detailsOf({ labels, scores, suggested, conflicts, unlike }: SuspectTable, row: number) {
  const label = labels.names[labels.codes[row]!] || null
  const reasons = [
    label === null && 'unlabelled',
    isMislabelled(scores[row]!, suggested[row], labels.codes[row]) && 'mislabelled',
    conflicts.has(row) && 'conflict',
    unlike?.[row]?.isUnlikeTarget && 'unlike-target',
  ]
  return {
    label,
    suggested: labels.names[suggested[row]!] || null,
    ...(unlike && { unlikeness: unlike[row]?.unlikeness ?? null }),
    reasons: reasons.filter(Boolean),
    conflicts: conflicts.get(row) ?? [],
  }
}

const ROWS_A_WRITE = 8192

/** Written as bytes, with the usual endings encoded once: a string for each of a million rows takes a second. */
function* jsonLinesOf(table: SuspectTable): Generator<Uint8Array> {
  const { ids, labels, scores, suggested, conflicts, unlike } = table
  const [snippets, endings] = [new Snippets(), new Map<number, number>()]
  const [opening, between] = [snippets.add('{"id":'), snippets.add(',"score":')]
  const endingOf = (row: number) => `,${JSON.stringify(detailsOf(table, row)).slice(1)}\n`
  function addLine(output: ByteOutput, row: number): void {
    output.addSnippet(snippets, opening)
    output.addJsonText(ids.at(row))
    output.addSnippet(snippets, between)
    output.addDecimal(scores[row]!)
    if (unlike || (conflicts.size > 0 && conflicts.has(row))) return output.addText(endingOf(row))
    const pair = labels.codes[row]! * labels.names.length + suggested[row]!
    const sort = 2 * pair + Number(isMislabelled(scores[row]!, suggested[row], labels.codes[row]))
    let ending = endings.get(sort)
    if (ending === undefined) endings.set(sort, (ending = snippets.add(endingOf(row))))
    output.addSnippet(snippets, ending)
  }
  for (let first = 0; first < scores.length; first += ROWS_A_WRITE) {
    const output = new ByteOutput()
    for (let row = first; row < Math.min(scores.length, first + ROWS_A_WRITE); row++) addLine(output, row)
    yield* output.finish()
  }
}

export async function printSuspects(table: SuspectTable, out: Printer): Promise<void> {
  const { ids, scores, models } = table
  const weakness = describeWeakModels(models)
  if (out.json) await out.bytes(jsonLinesOf(table))
  else {
    const ranked = range(scores.length).sort((a, b) => scores[b]! - scores[a]!)
    await out.rows(
      ranked.map((row) => {
        const details = detailsOf(table, row)
        const lists = { reasons: details.reasons.join(', '), conflicts: details.conflicts.join(', ') }
        return { id: ids.at(row), score: scores[row], ...details, ...lists }
      }),
    )
    if (models.some(({ isWeak }) => !isWeak)) out.note(describeOutlook(outlookOf(scores)).en)
  }
  if (weakness) out.note(weakness.en)
}
