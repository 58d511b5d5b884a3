import type { Example, Instance } from './instance'

/** The instances that have a label, each at weight 1. */
export const examplesOf = (instances: readonly Instance[]): Example[] =>
  instances.flatMap(({ label }, row) => (label === undefined ? [] : { row, label, weight: 1 }))
