import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { faultOf } from '../../../engine/audit/garbled'
import {
  type Answered,
  confusedPairs,
  failingGroups,
  inBands,
  isMissed,
  rareClasses,
} from '../../../engine/audit/weak-spots'
import { groupBy, range } from '../../../engine/collections'
import { INSTANCE_FIELDS } from '../../../formats/instances/read-instances'
import { columnNamed } from '../../../formats/table/columns'
import type { JsonRecord } from '../../../formats/table/table'
import { runWords } from '../classify/run-words'
import { instanceFiles, originalRows } from '../data/instances'
import { testTwins } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { projectWords } from '../models/problems'
import { chosenModel } from '../own-models/store'
import { instancesByWord, type PlacedInstance, placedInstances, type Role, statesIn } from '../state'
import { type Audit, AUDIT_RUN, type FailingGroup, type InstanceRemark, planOf, saveRemarks } from './remarks'

const MOST_PAIRS = 10
const MOST_GROUPS = 15
const MOST_COLUMNS = 100

type AnsweredInstance = Answered & { instance: PlacedInstance; isCounted: boolean }

/** The columns of the user's files that no field was read from, with each row's cell. */
function ownColumns(project: Project, rows: readonly AnsweredInstance[]) {
  const columnsByFile = new Map(
    instanceFiles(project).map(({ id, settings: { columns, fieldColumns = {} } }) => {
      const isField = (column: string) =>
        Object.values(fieldColumns).includes(column) || columnNamed(INSTANCE_FIELDS, column) >= 0
      return [id, columns.filter((column) => !isField(column)).slice(0, MOST_COLUMNS)]
    }),
  )
  const names = [...new Set([...columnsByFile.values()].flat())].slice(0, MOST_COLUMNS)
  const cells = new Map(names.map((column) => [column, rows.map((): string | undefined => undefined)]))
  const positions = new Map(rows.map(({ instance }, at) => [instance.key, at]))
  for (const { key, run, original } of names.length > 0 ? originalRows(project) : []) {
    const at = positions.get(key)
    if (at === undefined) continue
    const row = JSON.parse(original) as JsonRecord
    for (const column of columnsByFile.get(run)!) {
      const [cell, values] = [row[column], cells.get(column)]
      if (values && cell !== undefined && typeof cell !== 'object')
        values[at] = String(cell).trim() || undefined
    }
  }
  return Array.from(cells, ([column, values]) => ({ by: 'column' as const, column, values: inBands(values) }))
}

const remarksFor = (figure: string, rows: readonly AnsweredInstance[]): InstanceRemark[] =>
  rows.map(({ instance, predicted }) => ({ figure, key: instance.key, predicted }))

function weakGroups(project: Project, rows: readonly AnsweredInstance[]) {
  const lengthOf = ({ text, text2 }: PlacedInstance) => Array.from(text + (text2 ?? '')).length
  const facets: (Pick<FailingGroup, 'by' | 'column'> & { values: readonly (string | undefined)[] })[] = [
    { by: 'domain', values: rows.map(({ instance }) => instance.domain) },
    { by: 'word', values: rows.map(({ word }) => word) },
    { by: 'length', values: inBands(rows.map(({ instance }) => String(lengthOf(instance)))) },
    ...ownColumns(project, rows),
  ]
  return failingGroups(rows, facets)
    .slice(0, MOST_GROUPS)
    .map(({ facet: { by, column, values }, value }, at) => {
      const name = `group-${at + 1}`
      const members = rows.filter((_, row) => values[row] === value)
      const missed = members.filter(isMissed)
      return {
        line: { name, by, column, value, size: members.length, missed: missed.length },
        remarks: [...remarksFor(name, members), ...remarksFor(`${name}-missed`, missed)],
      }
    })
}

const mostConfused = (rows: readonly AnsweredInstance[]) =>
  confusedPairs(rows)
    .slice(0, MOST_PAIRS)
    .map((mistakes, at) => {
      const name = `pair-${at + 1}`
      const [commoner] = [...groupBy(mistakes, ({ label }) => label).values()].sort(
        (a, b) => b.length - a.length,
      )
      const { word, label, predicted } = commoner![0]!
      const labels: [string, string] = [label, predicted]
      const size = rows.filter((row) => row.word === word && labels.includes(row.label)).length
      return {
        line: { name, word, labels, mistakes: mistakes.length, size },
        remarks: remarksFor(name, mistakes),
      }
    })

const rarest = (rows: readonly AnsweredInstance[]) =>
  [...groupBy(rows, ({ word }) => word).values()]
    .flatMap(rareClasses)
    .sort((a, b) => a.length - b.length)
    .map((members, at) => {
      const [name, { word, label }] = [`rare-${at + 1}`, members[0]!]
      return {
        line: { name, word, label, size: members.length },
        remarks: [...remarksFor(name, members), ...remarksFor('rare', members)],
      }
    })

/** Examines all but what has been marked misleading, with the labels as they stand. It reads no label of the test set. */
export async function audit(project: Project, seed: number, report: ReportProgress): Promise<void> {
  const plan = planOf(project, AUDIT_RUN, seed)
  const [words, placed, stateOf] = [projectWords(project), instancesByWord(project), statesIn(project)]
  const isExamined = (instance: PlacedInstance) => instance.role !== 'unused' && stateOf(instance).weight > 0
  const examined = placedInstances(project).filter(isExamined)
  const work = words.map(({ word, instances, split }) => {
    const own = placed.get(word)!
    const rowsIn = (role: Role) =>
      range(own.length).filter((row) => own[row]!.role === role && isExamined(own[row]!))
    const examples = [...split.cleaned, ...split.labelledTarget].filter(({ weight }) => weight > 0)
    const sides = { source: rowsIn('source'), target: rowsIn('target') }
    return { instances, plan: { ...sides, examples, seed }, steps: [undefined] }
  })
  const leaks = testTwins(project)
  const found = (await runWords('audit', work, thesaurusOf(project), report)).flat()
  const ofWords = words.flatMap(({ keys }, at) =>
    found[at]!.remarks.map(({ row, check, twin = -1, degree }) => ({
      figure: check,
      key: keys[row]!,
      twin: keys[twin],
      degree,
    })),
  )
  const ofTexts = examined.flatMap(({ key, role, text, text2 }): InstanceRemark | [] => {
    if (role === 'copy')
      return { figure: 'leak', key, twin: leaks.get(key)?.twin.key, degree: leaks.get(key)?.similarity }
    const fault = faultOf(text) ?? (text2 ? faultOf(text2) : undefined)
    return fault ? { figure: fault, key } : []
  })
  const answered = words.flatMap(({ word }, at) =>
    found[at]!.answers.map(({ row, ...answer }) => ({ ...answer, word, instance: placed.get(word)![row]! })),
  )
  const [rare, pairs, groups] = [rarest(answered), mostConfused(answered), weakGroups(project, answered)]
  const remarks = [
    ...ofWords.sort((a, b) => (b.degree ?? 0) - (a.degree ?? 0)),
    ...ofTexts,
    ...remarksFor('missed', answered.filter(isMissed)),
    ...[...rare, ...pairs, ...groups].flatMap((figure) => figure.remarks),
  ]
  const result: Audit = {
    size: examined.length,
    answered: answered.length,
    model: found.some(({ isOwnModel }) => isOwnModel) ? chosenModel(project)!.settings.name : null,
    rareClasses: rare.map(({ line }) => line),
    pairs: pairs.map(({ line }) => line),
    groups: groups.map(({ line }) => line),
  }
  await saveRemarks(project, plan, remarks, result)
}
