import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import { count, personName, seed, share, shortText } from '../../../core/inputs'
import { hasAnswered } from '../../../core/log/answers'
import type { Item } from '../../../core/log/items'
import { activePerson } from '../../../core/log/record'
import { listChanges, stageAndApply, type StagedChange } from '../../../core/log/staged'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { type Card, itemOf, kindNamed, kindsByName } from '../../../core/review/kinds'
import { addList, allLists, itemsOfList } from '../../../core/review/lists'
import { groupBy, sum } from '../../../engine/collections'
import { deal } from '../../../engine/team/deal'
import { UserError } from '../../../engine/user-error'
import { refuseExisting, removePath } from '../../../formats/temporary-files'
import { recordChange } from '../annotators'
import { checkFields, knownItems } from '../checks/known'
import { type CheckPlan, mixChecks, type Mixed } from '../checks/mix'
import { addChecks, allChecks } from '../checks/store'
import { Packer, writeAssignmentFile } from './assignment-file'
import {
  assignmentsOf,
  DEFAULT_QUEUE_SIZE,
  findAssignments,
  isAssigned,
  itemsAroundIn,
  itemsOfSource,
  owedItems,
  subjectCount,
} from './assignments'

const WRITING = { en: "Writing each annotator's file", ja: '判定者ごとのファイルを書き出しています' }

export const assignFields = {
  annotators: z.array(personName).min(1).max(200),
  sample: shortText.optional().describe('hand out this sample'),
  queue: shortText
    .optional()
    .describe('hand out the head of this queue, such as pairs, learn, suspects:all or labelling:useful'),
  size: count
    .optional()
    .describe(
      `how many items or pairs (default: a whole sample, all pairs, ${DEFAULT_QUEUE_SIZE} of another queue)`,
    ),
  overlap: share.default(1).describe('the share, from 0 to 1, that more than one person judges'),
  copies: z.int().optional().describe('how many people judge each shared item (default: all)'),
  blind: z.boolean().default(true).meta({ negated: "show the engine's hints, except on test items" }),
  name: shortText.optional().describe('names the round and its files (default: round-1, round-2…)'),
  ...checkFields,
  seed,
}

export type AssignPlan = z.output<z.ZodObject<typeof assignFields>>

/** What any system allows in a file's name. */
const fileSafe = (text: string) => text.replace(/[\p{Cc}\\/:*?"<>|]|^\./gu, '_')

/** A former name is refused, as a newcomer's answers would go to the person who had it. */
function checkedName(project: Project, name: string): string {
  const person = activePerson(project, name)
  if (person === name) return name
  throw new UserError(`${name} is now called ${person}`, `${name} は現在 ${person} という名前です`)
}

function checkedNames(project: Project, { annotators, copies }: AssignPlan): string[] {
  const names = annotators.map((name) => checkedName(project, name))
  const twins = [...groupBy(names, (name) => fileSafe(name).toLowerCase()).values()].find((same) => same[1])
  if (twins) {
    throw new UserError(
      `each annotator needs a name of their own (${twins.join(', ')})`,
      `判定者の名前が重なっています (${twins.join(', ')})`,
    )
  }

  if (copies !== undefined && (copies < 2 || copies > names.length)) {
    throw new UserError(
      `a shared item needs at least 2 people, and at most the ${names.length} named`,
      `重複する項目の人数は 2 人以上、判定者の数 (${names.length} 人) 以下にしてください`,
    )
  }
  return names
}

function checkedRound(project: Project, typed?: string): string {
  const rounds = allLists(project).flatMap(({ purpose, name }) => (purpose === 'assignment' ? name : []))
  let number = new Set(rounds).size + 1
  while (rounds.includes(`round-${number}`)) number++
  const round = typed?.trim().normalize() || `round-${number}`
  if (!assignmentsOf(project).some((each) => each.round.toLowerCase() === round.toLowerCase())) return round
  throw new UserError(
    `a round called ${round} exists; choose another name, or withdraw that round`,
    `${round} というラウンドはすでにあります。別の名前を付けるか、そのラウンドを取り下げてください`,
  )
}

interface Hand extends Mixed {
  annotator: string
  /** Without the folder. */
  file: string
}

function handOf(
  project: Project,
  round: string,
  annotator: string,
  items: Item[],
  checking?: CheckPlan,
): Hand {
  const earlier = project.count(
    "SELECT count(*) FROM lists WHERE name = ? AND settings ->> 'annotator' = ?",
    round,
    annotator,
  )
  return {
    annotator,
    ...(checking ? mixChecks(project, annotator, items, checking) : { items, checks: [] }),
    file: `${fileSafe(round)}-${fileSafe(annotator)}${earlier ? `-${earlier + 1}` : ''}.mekiki`,
  }
}

async function checkPlanOf(
  project: Project,
  plan: AssignPlan,
  items: Item[],
): Promise<CheckPlan | undefined> {
  const kinds = [...new Set(items.map(({ kind }) => kind))].map((kind) => kindNamed(project, kind))
  const known = await knownItems(project, plan, kinds)
  if (known && !plan.blind) {
    throw new UserError(
      'check items need a blind file, since they would be the ones without a hint',
      'チェック項目はブラインドのファイルにだけ入れられます。ヒントの有無で見分けがつくためです',
    )
  }
  const count = plan.checkCount ?? (plan.checks === undefined ? undefined : Infinity)
  return known && { known, count, seed: plan.seed, itemsAround: itemsAroundIn(project, plan.queue) }
}

async function dealOut(project: Project, plan: AssignPlan) {
  const [names, round] = [checkedNames(project, plan), checkedRound(project, plan.name)]
  const [items, kinds] = [itemsOfSource(project, plan), kindsByName(project)]
  // The questions about a pair stay in their order, and a candidate's forms or a source's pairs go to one person.
  const subjects = [...groupBy(items, ({ key }) => key).values()]
  const dealt = deal(subjects, ([first]) => kinds.get(first!.kind)!.unitOf(first!.key), {
    ...plan,
    annotators: names.length,
    copies: plan.copies ?? names.length,
  })
  if (dealt.some((hand) => hand.length === 0)) {
    throw new UserError(
      'there are too few items for everyone to get one; raise the overlap or the size',
      '項目が少なく、全員には行き渡りません。重複の割合か件数を増やしてください',
    )
  }
  const checking = await checkPlanOf(project, plan, items)
  return {
    round,
    hands: names.map((annotator, index) => handOf(project, round, annotator, dealt[index]!.flat(), checking)),
  }
}

const extrasOf = ({ checks }: Hand) => new Set(checks.flatMap(({ key, isExtra }) => (isExtra ? key : [])))

function summaryOf(hands: readonly Hand[]) {
  const copies = new Map<Item, number>()
  for (const { items } of hands) for (const item of items) copies.set(item, (copies.get(item) ?? 0) + 1)
  const hasSeveralQuestions = hands.some(({ items }) => subjectCount(items) < items.length)
  const hasChecks = hands.some(({ checks }) => checks.length > 0)
  return hands.map(({ annotator, file, items, checks }) => ({
    annotator,
    file,
    items: items.length,
    shared: items.filter((item) => copies.get(item)! > 1).length,
    ...(hasSeveralQuestions && { pairs: subjectCount(items) }),
    ...(hasChecks && { checks: checks.filter(({ verdict }) => verdict !== null).length }),
  }))
}

/** Who would get how many items. */
export const previewAssignment = async (project: Project, plan: AssignPlan) =>
  summaryOf((await dealOut(project, plan)).hands)

interface Handout {
  round: string
  hands: Hand[]
  settings: { blind: boolean; overlap?: number; seed?: number }
  folder: string
  /** Runs in the transaction that records who was given what. */
  onRecord: () => void
}

async function handOut(
  project: Project,
  { round, hands, settings, folder, onRecord }: Handout,
  report?: ReportProgress,
) {
  const placed = hands.map((hand) => ({
    ...hand,
    file: resolve(folder, hand.file),
    list: {
      id: randomUUID(),
      name: round,
      purpose: 'assignment' as const,
      settings: { annotator: hand.annotator, ...settings },
    },
  }))
  for (const { file } of placed) refuseExisting(file)
  mkdirSync(folder, { recursive: true })
  const packer = new Packer(project)
  const written: string[] = []
  function* changes(): Generator<StagedChange> {
    for (const hand of placed) {
      const extras = extrasOf(hand)
      yield* listChanges(
        hand.list,
        hand.items.filter(({ key }) => !extras.has(key)),
      )
    }
    for (const [item, prediction] of packer.predictions) yield { type: 'expected', item, prediction }
  }
  function onCommit() {
    onRecord()
    for (const { list, annotator, checks } of placed) {
      addList(project, list, [])
      addChecks(
        project,
        checks.map((check) => ({ ...check, list: list.id, annotator })),
      )
    }
  }
  await packer.makeSlowCards(
    hands.flatMap(({ items }) => items),
    report,
  )
  try {
    for (const [index, hand] of placed.entries()) {
      const assignment = { ...hand, blind: settings.blind, extras: extrasOf(hand) }
      await writeAssignmentFile(project, hand.file, assignment, packer, (done) =>
        report?.({ stage: WRITING, fraction: (index + done) / hands.length }),
      )
      written.push(hand.file)
    }
    // Last, so that no one ever owes work that has no file.
    await stageAndApply(project, changes(), report, onCommit)
  } catch (error) {
    // Once it is committed the rest is applied later, and the files are then needed.
    if (!project.get('SELECT 1 FROM lists WHERE id = ?', placed[0]!.list.id)) written.forEach(removePath)
    throw error
  }
  return summaryOf(placed)
}

/** Writes a file for each annotator into `folder`, and records in the project who was given what. */
export async function assign(project: Project, plan: AssignPlan, folder: string, report?: ReportProgress) {
  const [{ round, hands }, { blind, overlap, seed }] = [await dealOut(project, plan), plan]
  // Another window may take the name while the files are written.
  const onRecord = () => checkedRound(project, round)
  return handOut(project, { round, hands, settings: { blind, overlap, seed }, folder, onRecord }, report)
}

/** Nothing of it is owed any more. Answers in its file still merge. */
export const withdraw = (project: Project, round: string, annotator?: string) =>
  project.transaction(() =>
    findAssignments(project, round, annotator).map((each) => {
      recordChange(project, 'withdraw', each.id)
      return { round, annotator: each.annotator }
    }),
  )

/** Withdraws an assignment, and writes what is still owed of it into a file for someone else, or anew for its annotator. */
export function reassign(
  project: Project,
  { round, annotator, to, folder }: Record<'round' | 'annotator' | 'to' | 'folder', string>,
) {
  const old = findAssignments(project, round, annotator)
  const theirs = assignmentsOf(project).filter((each) => each.annotator === to && !old.includes(each))
  const items = old
    .flatMap(({ id }) => owedItems(project, id, annotator).map((ref) => itemOf(project, ref)))
    .filter((item) => !hasAnswered(project, to, item) && !isAssigned(project, item, theirs))
  if (items.length === 0) {
    throw new UserError(
      `nothing is owed that ${to} does not have already; withdraw the assignment instead`,
      `${to} に新しく渡せる項目が残っていません。割り当てを取り下げてください`,
    )
  }
  // The checks go on with the work, in the same proportion.
  const known = allChecks(project).flatMap(({ list, kind, key, verdict, value, card }) =>
    verdict !== null && old.some(({ id }) => id === list)
      ? [{ kind, key, verdict, value, card: card === null ? undefined : (JSON.parse(card) as Card) }]
      : [],
  )
  const owedShare = items.length / sum(old.map(({ id }) => itemsOfList(project, id).length))
  const checking =
    known.length > 0 ? { known, count: Math.ceil(owedShare * subjectCount(known)), seed: 0 } : undefined
  const hands = [handOf(project, round, checkedName(project, to), items, checking)]
  const settings = { blind: old.some(({ blind }) => blind) }
  return handOut(project, {
    round,
    hands,
    settings,
    folder,
    onRecord: () => withdraw(project, round, annotator),
  })
}
