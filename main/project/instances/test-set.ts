import { compareText } from '../../engine/collections'
import { hashText } from '../../engine/random'
import { UserError } from '../../engine/user-error'
import { cached, type Project } from '../project'
import { addList, itemsListedFor, listsVersion } from '../review/lists'
import { chosenDomains, sideOf } from './domains'
import { LABEL_KIND } from './keys'
import { allInstances } from './stored'

const USUAL_SHARE = 0.3
const USUAL_MOST = 2000

/** In the random order that they were drawn in. */
export const testKeys = cached(
  (project): ReadonlySet<string> =>
    new Set(itemsListedFor(project, 'test', LABEL_KIND).map(({ key }) => key)),
  listsVersion,
)

export const usualTestSize = (targetSize: number) => Math.min(USUAL_MOST, Math.ceil(USUAL_SHARE * targetSize))

/** Locks target instances, drawn uniformly from those not locked yet, and returns how many. */
export function lockTestSet(project: Project, { size, seed }: { size?: number; seed: number }): number {
  const domains = chosenDomains(project)
  const locked = testKeys(project)
  const free = allInstances(project).filter(
    (each) => sideOf(each, domains) === 'target' && !locked.has(each.key),
  )
  const wanted = size ?? usualTestSize(free.length)
  if (wanted < 1 || wanted > free.length) {
    throw new UserError(
      `a test set of ${wanted} cannot be drawn: the target has ${free.length} instances that are not locked`,
      `${wanted} 件のテストセットは作れません。ターゲットにある未固定の事例は ${free.length} 件です`,
    )
  }
  const drawn = free
    .map(({ key, word }) => ({ kind: LABEL_KIND, key, group: word, rank: hashText(key, seed) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
    .slice(0, wanted)
  const name = ['test', domains.target].filter(Boolean).join('-')
  addList(project, { name, purpose: 'test', settings: { ...domains, size: wanted, seed } }, drawn)
  return wanted
}
