// Recording any number of judgments, all or none, while others go on judging.
import { type OnWritten, takeIn } from '../intake/intake'
import { eventsStep } from '../intake/steps'
import type { Project } from '../project'
import type { ItemEvents } from './events'
import { type Author, eventsFor, type ItemJudgments, undoingEvents } from './record'

async function append(project: Project, made: Iterable<ItemEvents>, onWritten?: OnWritten): Promise<number> {
  let added = 0
  function* steps() {
    for (const each of made) {
      added += each.events.length
      yield eventsStep(each)
    }
  }
  await takeIn(project, steps(), onWritten)
  return added
}

/** Returns how many of the judgments differed from the current answers. */
export const recordInBulk = (project: Project, judgments: Iterable<ItemJudgments>, onWritten?: OnWritten) =>
  append(project, eventsFor(project, judgments), onWritten)

/** Takes back the author's last action in the queue. Returns how many judgments it held. */
export const undoInBulk = (project: Project, author: Author, onWritten?: OnWritten) =>
  append(project, undoingEvents(project, author), onWritten)
