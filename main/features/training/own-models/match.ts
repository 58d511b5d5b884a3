// Which instance each row of a model's file is of.
import { comparableText } from '../../../engine/classify/content-keys'
import { groupBy } from '../../../engine/collections'
import { idKey } from '../../../engine/text/folding'
import { UserError } from '../../../engine/user-error'
import type { OutputFile, OutputRow } from '../../../formats/instances/read-outputs'
import { listSome } from '../../../formats/table/columns'

export interface Identified {
  id: string
  text: string
  word?: string
  domain?: string
  label?: string
}

/** Instances that a model may well have been run on, in their order: a file, a domain, the test set. */
export interface RowSet<Each> {
  name: string
  instances: readonly Each[]
  /** The places of a file's rows that were rejected. */
  skipped?: readonly number[]
}

const isSameText = (a: string, b: string) =>
  a === b || comparableText({ text: a }) === comparableText({ text: b })

const fits = (row: OutputRow, { text, word, domain }: Identified) =>
  (!row.text || isSameText(row.text, text)) &&
  (!row.word || !word || row.word.normalize() === word) &&
  (!row.domain || !domain || row.domain.normalize() === domain)

/** An instance for each row, or the reason why there is none. */
type Attempt<Each> = Each[] | UserError

function byId<Each extends Identified>(
  { file, rows }: OutputFile,
  instances: readonly Each[],
): Attempt<Each> {
  const [exact, respelled] = [groupBy(instances, ({ id }) => id), groupBy(instances, ({ id }) => idKey(id))]
  const lines = new Map<Each, number>()
  for (const row of rows) {
    const { id, line } = row
    if (id === undefined)
      return new UserError('this row has no id', 'この行には id がありません').at(file, line)
    const namesakes = exact.get(id) ?? respelled.get(idKey(id)) ?? []
    const [instance, rival] = namesakes.filter((each) => fits(row, each))
    if (instance && !rival && !lines.has(instance)) {
      lines.set(instance, line)
      continue
    }
    const fault = (en: string, ja: string) => new UserError(en, ja).at(file, line)
    if (namesakes.length === 0)
      return fault(
        `no instance has the id "${id}"; the instances' ids are such as ${listSome(instances.slice(0, 3).map((each) => each.id))}; to match by order, read no id column (--by-order)`,
        `id が「${id}」の事例はありません。事例の id の例: ${listSome(instances.slice(0, 3).map((each) => each.id))}`,
      )
    if (!instance)
      return fault(
        `the instance with the id "${id}" has another text, word or domain than this row`,
        `id が「${id}」の事例は、この行とテキスト・語・ドメインのいずれかが違います`,
      )
    if (rival)
      return fault(
        `several instances have the id "${id}"; say with --of which file the rows are of, or add a domain or text column`,
        `id が「${id}」の事例が複数あります。どのファイルの行かを指定するか、domain か text の列を加えてください`,
      )
    return fault(
      `the id "${id}" is also on line ${lines.get(instance)}`,
      `id「${id}」は ${lines.get(instance)} 行目にもあります`,
    )
  }
  return [...lines.keys()]
}

function byOrder<Each extends Identified>(
  { file, rows }: OutputFile,
  instances: readonly Each[],
): Attempt<Each> {
  const at = rows.findIndex((row, position) => !fits(row, instances[position]!))
  if (at < 0) return [...instances]
  return new UserError(
    `the instance in this place, "${instances[at]!.id}", has another text, word or domain, so the rows are in another order; add an id column`,
    `この位置の事例「${instances[at]!.id}」とテキスト・語・ドメインのいずれかが違い、行の順序が合いません。id の列を加えてください`,
  ).at(file, rows[at]!.line)
}

function wrongCount({ file, rows }: OutputFile, sets: readonly RowSet<unknown>[]): UserError {
  const sizes = [...groupBy(sets, ({ name }) => name)]
    .slice(0, 8)
    .map(
      ([name, same]) => `${name}: ${[...new Set(same.map(({ instances }) => instances.length))].join(' / ')}`,
    )
    .join(', ')
  return new UserError(
    `it has ${rows.length} rows and no ids, but no set of instances has that many (${sizes}); give a row for each instance, or an id column`,
    `id がなく ${rows.length} 行ありますが、同じ件数の事例の組がありません（${sizes}）。事例ごとに 1 行にするか、id の列を加えてください`,
  ).at(file)
}

/** A row without a text was no instance either. */
const withoutBlanks = (outputs: OutputFile) => ({
  ...outputs,
  rows: outputs.rows.filter(({ text }) => text !== ''),
})

/** Where there is a row for every row of the set's file, leaves out those that never became instances. */
function withoutSkipped(
  outputs: OutputFile,
  { instances, skipped = [] }: RowSet<Identified>,
  hasIds: boolean,
) {
  if (skipped.length === 0 || outputs.rows.length !== instances.length + skipped.length) return outputs
  const [places, ids] = [new Set(skipped), new Set(instances.map(({ id }) => idKey(id)))]
  return {
    ...outputs,
    rows: outputs.rows.filter(({ id = '' }, at) => (hasIds ? ids.has(idKey(id)) : !places.has(at))),
  }
}

/**
 * Pairs the rows with instances: by id if they have ids, and otherwise in the order of the one set that is as long.
 * `isWhole` tells that they make up one of the sets.
 */
export function matchRows<Each extends Identified>(given: OutputFile, sets: readonly RowSet<Each>[]) {
  const outputs = withoutBlanks(given)
  const { file, rows } = outputs
  if (rows.length === 0) throw new UserError('the file has no rows', 'ファイルに行がありません').at(file)
  const hasIds = rows.some(({ id }) => id !== undefined)
  const attempts = sets.flatMap((set) => {
    const own = withoutSkipped(outputs, set, hasIds)
    if (own.rows.length !== set.instances.length) return []
    return { name: set.name, outputs: own, found: (hasIds ? byId : byOrder)(own, set.instances) }
  })
  const fitting = attempts.flatMap(({ found, ...attempt }) =>
    found instanceof UserError ? [] : { ...attempt, found },
  )
  const [first] = fitting
  const rivals = fitting.filter(({ found }) => found.some((each, at) => each !== first!.found[at]))
  if (rivals.length > 0) {
    const names = listSome([...new Set([first!, ...rivals].map(({ name }) => name))])
    throw new UserError(
      `its ${rows.length} rows may be of any of ${names}; say which with --of, or match them by ids that tell them apart`,
      `この ${rows.length} 行は ${names} のどれとも読めます。どの事例の行かを指定してください`,
    ).at(file)
  }
  const everyInstance = () => [...new Set(sets.flatMap(({ instances }) => instances))]
  const found =
    first?.found ??
    (hasIds ? byId(outputs, everyInstance()) : (attempts[0]?.found ?? wrongCount(outputs, sets)))
  if (found instanceof UserError) throw found
  const matchedBy = hasIds ? 'id' : rows[0]!.text ? 'text' : 'order'
  return {
    outputs: first?.outputs ?? outputs,
    instances: found,
    matchedBy,
    isWhole: first !== undefined,
  } as const
}

export type Matched<Each extends Identified = Identified> = ReturnType<typeof matchRows<Each>>
