import type { Feature } from '../app/feature'
import { core } from '../core'
import { kindInProject } from '../core/review/cards'
import { corpus } from './corpus'
import { lightVerbs } from './light-verbs'
import { pairs } from './pairs'
import { ranking } from './ranking'
import { team } from './team'
import { training } from './training'

/** Within a section of the navigation, screens come in this order. */
export const FEATURES: readonly Feature[] = [corpus, lightVerbs, pairs, training, ranking, team, core]

const CARDS = FEATURES.flatMap(({ cards = [] }) => cards)

export const cardViewOf = (kind: string) =>
  CARDS.find((card) => card.kind === (kindInProject(kind)?.view ?? kind))
