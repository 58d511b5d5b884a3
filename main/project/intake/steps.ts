// What an intake can do. A step is kept as JSON in the project, so changing one changes the file format.
import { damaged } from '../format'
import { appendEvents, type ItemEvents, packEvent, type PackedEvent, unpackEvent } from '../log/events'
import { fillPrediction, type Item } from '../log/items'
import type { Project } from '../project'
import { addList } from '../review/lists'
import { addGold } from '../team/gold'
import { addGuidelines } from '../team/guidelines'

const WRITERS = {
  events: (project: Project, item: Item, events: PackedEvent[]) =>
    appendEvents(project, { item, events: events.map(unpackEvent) }),
  fillPrediction,
  addList,
  addGuidelines,
  addGold,
}

type Writers = typeof WRITERS
type ArgumentsOf<Writer> = Writer extends (project: Project, ...rest: infer Rest) => unknown ? Rest : never

/** A writer's name, and its arguments after the project. */
export type Step = { [Name in keyof Writers]: [Name, ...ArgumentsOf<Writers[Name]>] }[keyof Writers]

export const eventsStep = ({ item, events }: ItemEvents): Step => ['events', item, events.map(packEvent)]

function carryOutStep(project: Project, [name, ...rest]: Step): void {
  if (!Object.hasOwn(WRITERS, name)) throw damaged()
  const write = WRITERS[name] as (project: Project, ...rest: unknown[]) => unknown
  write(project, ...rest)
}

export function carryOut(project: Project, json: string): void {
  try {
    for (const step of JSON.parse(json) as Step[]) carryOutStep(project, step)
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError ? damaged() : error
  }
}
