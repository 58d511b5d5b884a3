import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { count, personName, seed, share, shortText } from '../../../core/inputs'
import { findItem, type Item, notePrediction } from '../../../core/log/items'
import { annotatorName } from '../../../core/log/record'
import { rosterOf } from '../../../core/log/roster'
import type { Project } from '../../../core/project'
import { type Card, cardOf, kindNamed } from '../../../core/review/kinds'
import { addList, allLists } from '../../../core/review/lists'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { deal } from '../../../engine/team/deal'
import { UserError } from '../../../engine/user-error'
import { refuseExisting, removePath } from '../../../formats/temporary-files'
import { writeAssignmentFile } from './assignment-file'
import { assignmentsAmong } from './assignments'
import { DEFAULT_QUEUE_SIZE, itemsOfSource } from './sources'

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

function checkedNames({ annotators, copies }: AssignPlan): string[] {
  const names = annotators.map(annotatorName)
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

function dealOut(project: Project, plan: AssignPlan) {
  const names = checkedNames(plan)
  const items = itemsOfSource(project, plan)
  const rounds = new Set(assignmentsAmong(allLists(project), rosterOf(project)).map(({ round }) => round))
  const round = plan.name?.trim() || `round-${rounds.size + 1}`
  // A candidate's forms go to one person.
  const bundleOf = ({ kind, key }: Item) => kindNamed(project, kind).unitOf(key)
  const dealt = deal(items, bundleOf, {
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
  const shared = new Set(
    [...groupBy(dealt.flat(), (item) => item)].flatMap(([item, all]) => (all[1] ? item : [])),
  )
  const hands = names.map((annotator, index) => ({
    annotator,
    file: `${fileSafe(round)}-${fileSafe(annotator)}.mekiki`,
    items: dealt[index]!,
  }))
  const summary = hands.map((hand) => ({
    ...hand,
    items: hand.items.length,
    shared: hand.items.filter((item) => shared.has(item)).length,
  }))
  return { round, hands, summary }
}

/** Who would get how many items. */
export const previewAssignment = (project: Project, plan: AssignPlan) => dealOut(project, plan).summary

/** The engine may have learned an answered item, so only the prediction kept from before that counts. */
function cardToCarry(project: Project, item: Item): Card {
  const [card, state] = [cardOf(project, item), findItem(project, item)]
  if (!state?.changed) return card
  return {
    ...card,
    prediction: state.predicted === null ? null : { verdict: state.predicted, score: state.score },
  }
}

/** Writes a file for each annotator into `folder`, and records in the project who was given what. */
export async function assign(
  project: Project,
  plan: AssignPlan,
  folder: string,
  onProgress = (_done: number) => {},
) {
  const { round, hands, summary } = dealOut(project, plan)
  const { blind, overlap, seed } = plan
  const paths = hands.map(({ file }) => join(resolve(folder), file))
  paths.forEach(refuseExisting)
  mkdirSync(folder, { recursive: true })
  const cards = new Map<Item, Card>()
  const lists = hands.map(({ annotator, items }) => ({
    list: {
      id: randomUUID(),
      name: round,
      purpose: 'assignment' as const,
      settings: { annotator, blind, overlap, seed },
    },
    annotator,
    items,
  }))
  const written: string[] = []
  try {
    for (const [index, { list, annotator, items }] of lists.entries()) {
      const carried = items.map((item, position) => {
        onProgress((index + position / items.length) / lists.length)
        return { ...item, card: getOrCreate(cards, item, () => cardToCarry(project, item)) }
      })
      await writeAssignmentFile(project, paths[index]!, { list, annotator, blind, items: carried })
      written.push(paths[index]!)
    }
    // Last, so that no one ever owes work that has no file.
    project.transaction(() => {
      for (const { list, items } of lists) addList(project, list, items)
      for (const [item, { prediction }] of cards) if (prediction) notePrediction(project, item, prediction)
    })
  } catch (error) {
    written.forEach(removePath)
    throw error
  }
  return summary.map((hand, index) => ({ ...hand, file: paths[index]! }))
}
