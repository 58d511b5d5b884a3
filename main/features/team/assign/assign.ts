import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import { count, personName, seed, share, shortText } from '../../../core/inputs'
import { hasAnswered } from '../../../core/log/answers'
import { type Item, notePrediction } from '../../../core/log/items'
import { activePerson } from '../../../core/log/record'
import type { Project } from '../../../core/project'
import { type Card, cardOf, itemOf, kindNamed } from '../../../core/review/kinds'
import { addList, allLists } from '../../../core/review/lists'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { deal } from '../../../engine/team/deal'
import { UserError } from '../../../engine/user-error'
import { refuseExisting, removePath } from '../../../formats/temporary-files'
import { recordChange } from '../annotators'
import { writeAssignmentFile } from './assignment-file'
import {
  assignmentsOf,
  DEFAULT_QUEUE_SIZE,
  findAssignments,
  isAssigned,
  itemsOfSource,
  owedItems,
} from './assignments'

export const assignFields = {
  annotators: z.array(personName).min(1).max(200),
  sample: shortText.optional().describe('hand out this sample'),
  queue: shortText
    .optional()
    .describe('hand out the head of this queue, such as learn, suspects:all or labelling:useful'),
  size: count
    .optional()
    .describe(`how many items (default: a whole sample, ${DEFAULT_QUEUE_SIZE} of a queue)`),
  overlap: share.default(1).describe('the share, from 0 to 1, that more than one person judges'),
  copies: z.int().optional().describe('how many people judge each shared item (default: all)'),
  blind: z.boolean().default(true).meta({ negated: "show the engine's hints, except on test items" }),
  name: shortText.optional().describe('names the round and its files (default: round-1, round-2…)'),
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

interface Hand {
  annotator: string
  /** Without the folder. */
  file: string
  items: Item[]
}

function handOf(project: Project, round: string, annotator: string, items: Item[]): Hand {
  const earlier = project.count(
    "SELECT count(*) FROM lists WHERE name = ? AND settings ->> 'annotator' = ?",
    round,
    annotator,
  )
  return {
    annotator,
    items,
    file: `${fileSafe(round)}-${fileSafe(annotator)}${earlier ? `-${earlier + 1}` : ''}.mekiki`,
  }
}

function dealOut(project: Project, plan: AssignPlan) {
  const [names, round] = [checkedNames(project, plan), checkedRound(project, plan.name)]
  // A candidate's forms go to one person.
  const bundleOf = ({ kind, key }: Item) => kindNamed(project, kind).unitOf(key)
  const dealt = deal(itemsOfSource(project, plan), bundleOf, {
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
  return { round, hands: names.map((annotator, index) => handOf(project, round, annotator, dealt[index]!)) }
}

function summaryOf(hands: readonly Hand[]) {
  const copies = groupBy(
    hands.flatMap(({ items }) => items),
    (item) => item,
  )
  return hands.map(({ annotator, file, items }) => ({
    annotator,
    file,
    items: items.length,
    shared: items.filter((item) => copies.get(item)![1]).length,
  }))
}

/** Who would get how many items. */
export const previewAssignment = (project: Project, plan: AssignPlan) =>
  summaryOf(dealOut(project, plan).hands)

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
  onProgress?: (done: number) => void,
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
  const cards = new Map<Item, Card>()
  const written: string[] = []
  try {
    for (const [index, { list, annotator, items, file }] of placed.entries()) {
      const carried = items.map((item, position) => {
        onProgress?.((index + position / items.length) / hands.length)
        return { ...item, card: getOrCreate(cards, item, () => cardOf(project, item)) }
      })
      await writeAssignmentFile(project, file, { list, annotator, blind: settings.blind, items: carried })
      written.push(file)
    }
    // Last, so that no one ever owes work that has no file.
    project.transaction(() => {
      onRecord()
      for (const { list, items } of placed) addList(project, list, items)
      for (const [item, { prediction }] of cards) if (prediction) notePrediction(project, item, prediction)
    })
  } catch (error) {
    written.forEach(removePath)
    throw error
  }
  return summaryOf(placed)
}

/** Writes a file for each annotator into `folder`, and records in the project who was given what. */
export async function assign(
  project: Project,
  plan: AssignPlan,
  folder: string,
  onProgress?: (done: number) => void,
) {
  const [{ round, hands }, { blind, overlap, seed }] = [dealOut(project, plan), plan]
  // Another window may take the name while the files are written.
  const onRecord = () => checkedRound(project, round)
  return handOut(project, { round, hands, settings: { blind, overlap, seed }, folder, onRecord }, onProgress)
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
  const hands = [handOf(project, round, checkedName(project, to), items)]
  const settings = { blind: old.some(({ blind }) => blind) }
  return handOut(project, {
    round,
    hands,
    settings,
    folder,
    onRecord: () => withdraw(project, round, annotator),
  })
}
