import type { Feature } from '../app/feature'
import { core } from '../core'
import { corpus } from './corpus'
import { lightVerbs } from './light-verbs'
import { ranking } from './ranking'
import { team } from './team'
import { training } from './training'

/** Within a section of the navigation, screens come in this order. */
export const FEATURES: readonly Feature[] = [corpus, lightVerbs, training, ranking, team, core]

const CARDS = FEATURES.flatMap(({ cards = [] }) => cards)

export const cardViewOf = (kind: string) => CARDS.find((card) => card.kind === kind)
