import { core } from '../core'
import { type Catalog, catalogOf, type Feature } from '../core/feature'
import { corpus } from './corpus'
import { lightVerbs } from './light-verbs'
import { pairs } from './pairs'
import { ranking } from './ranking'
import { team } from './team'
import { training } from './training'

const demo = { operations: [{ commands: ['demo'], load: () => import('./demo') }] } satisfies Feature

/** Each under the name that its procedures have in the API. The first kind of item is the default one. */
export const FEATURES = { corpus, lightVerbs, pairs, training, ranking, team, demo }

export const EVERY_FEATURE: readonly Feature[] = [core, ...Object.values(FEATURES)]

let catalog: Promise<Catalog> | undefined

export const loadCatalog = () => (catalog ??= catalogOf(EVERY_FEATURE))
