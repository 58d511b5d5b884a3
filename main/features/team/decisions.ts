// Turns the rows of a file into decisions on a project's items.
import type { Project } from '../../core/project'
import { kindNamed } from '../../core/review/kinds'
import { groupBy } from '../../engine/collections'
import { type Decision, UNSURE } from '../../engine/log/derive'
import { candidateKey, itemKey, normalizeCandidate, normalizeItem } from '../../engine/paraphrase/items'
import { UserError } from '../../engine/user-error'
import { type DecisionRow, readDecisionFile } from '../../formats/decision-file'
import { foldName } from '../../formats/table/columns'
import { refuseRejected } from '../../formats/table/rejections'
import type { TableOptions } from '../../formats/table/table'
import { CANDIDATE, PARAPHRASE } from '../light-verbs/labels'
import { LABEL_KIND } from '../training/data/instances'

/** The item's key, or undefined if the project has never asked about it. */
type Finder = (row: DecisionRow) => string | undefined

const lacks = (columns: string) => new UserError(`it has no ${columns}`, `${columns} がありません`)

function paraphraseFinder(kind: string): Finder {
  return ({ n, c, v, form }) => {
    if (!n || !c || !v) throw lacks('n, c, v')
    if (kind === CANDIDATE) return candidateKey(normalizeCandidate({ n, c, v }))
    if (!form) throw lacks('form')
    return itemKey(normalizeItem({ n, c, v, form }))
  }
}

function idFinder(project: Project, kind: string): Finder {
  const { fields } = kindNamed(kind)
  const items = project
    .all<{ key: string }>('SELECT key FROM items WHERE kind = ?', kind)
    .map(({ key }) => ({ key, named: fields(project, key) }))
  const byId = groupBy(items, ({ named }) => String(named.id))
  return (row) => {
    if (row.id === undefined) throw lacks('id')
    const [found, other] = (byId.get(row.id) ?? []).filter(({ named }) =>
      (['word', 'domain'] as const).every(
        (field) => !row[field] || !named[field] || row[field].normalize() === named[field],
      ),
    )
    if (!other) return found?.key
    throw new UserError(
      `several items have the id ${row.id}; add a word or domain column`,
      `ID が ${row.id} の項目が複数あります。word か domain の列を加えてください`,
    )
  }
}

function decisionIn(kind: string, row: DecisionRow): Decision {
  const { verdicts } = kindNamed(kind)
  const synonymy = row.synonymous === undefined ? undefined : row.synonymous ? 'yes' : 'no'
  const labelled = kind === LABEL_KIND && row.label !== undefined ? 'label' : undefined
  const given = synonymy ?? row.verdict ?? row.decision ?? labelled
  if (given === undefined) throw lacks(kind === LABEL_KIND ? 'label' : 'verdict')
  const verdict = foldName(given)
  if (verdict !== UNSURE && !verdicts.includes(verdict)) {
    throw new UserError(
      `verdict cannot be ${given} (use one of ${verdicts.join(', ')})`,
      `verdict に ${given} は使えません（使える値: ${verdicts.join(', ')}）`,
    )
  }
  const namesLabel = verdict === 'label' || verdict === 'relabel'
  const value = row.value ?? (namesLabel ? row.label : null)
  if (value === undefined) throw lacks('label')
  return { verdict, value: value && value.normalize() }
}

/** Every row's decision, or an error that names the first faulty row. `unknown` rows name no item here. */
export async function readDecisions(project: Project, kind: string, path: string, options?: TableOptions) {
  const { file, records, rejected } = await readDecisionFile(path, options)
  refuseRejected({ file, rejected })
  const find = [PARAPHRASE, CANDIDATE].includes(kind) ? paraphraseFinder(kind) : idFinder(project, kind)
  const decisions = new Map<string, Decision & { line: number; comment?: string }>()
  const unknown: number[] = []
  for (const { line, value: row } of records) {
    try {
      const key = row.key ?? find(row)
      const decision = decisionIn(kind, row)
      const earlier = key === undefined ? undefined : decisions.get(key)
      if (earlier && (earlier.verdict !== decision.verdict || earlier.value !== decision.value)) {
        throw new UserError(`it contradicts line ${earlier.line}`, `${earlier.line} 行目と矛盾しています`)
      }
      if (key === undefined) unknown.push(line)
      else decisions.set(key, { ...decision, line, comment: row.comment })
    } catch (error) {
      throw error instanceof UserError ? error.at(file, line) : error
    }
  }
  return { file, decisions, unknown }
}
