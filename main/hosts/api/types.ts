// What every screen needs to name. An area's own types come from its router's file.
export type { Decision } from '../../engine/log/derive'
export type { Interval } from '../../engine/metrics/resampling'
export type { Localized } from '../../engine/user-error'
export type { JobStatus, Ticket } from './jobs'
export type { ItemRef } from '../../core/log/items'
export type { Preferences } from '../../core/preferences'
export type { Remark, Reply, ShownItem } from '../../core/review/review'
export type { AppRouter } from './router'
