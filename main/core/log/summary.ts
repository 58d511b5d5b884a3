// Who has written to the log, and when. Only the events that are new since the last time are read.

import { compareText } from '../../engine/collections'
import { cached, type Project } from '../project'

const SETTING = 'log-summary'
const EVENTS_AT_ONCE = 20_000

export interface ActiveHour {
  /** In UTC. */
  hour: string
  /** Less those that were undone. */
  answers: number
  first: string
  last: string
}

interface LogSummary {
  upTo: number
  hours: ActiveHour[]
  /** As the events have them. */
  names: string[]
}

const latest = cached((): { summary?: LogSummary } => ({}))

const TALLY = `SELECT substr(min(created_at), 1, 13) AS hour, total(iif(undoes ISNULL, verdict NOTNULL, -1)) AS answers,
    min(created_at) AS first, max(created_at) AS last, json_group_array(DISTINCT annotator) AS names
  FROM events WHERE seq > ? AND seq <= ?`

function talliesBetween(project: Project, from: number, to: number) {
  // Grouping takes a sort, and the events of an import are mostly of one hour.
  const whole = project.all<ActiveHour & { names: string }>(`${TALLY} HAVING count(*)`, from, to)
  return whole.every(({ hour, last }) => last.startsWith(hour))
    ? whole
    : project.all<(typeof whole)[number]>(`${TALLY} GROUP BY substr(created_at, 1, 13)`, from, to)
}

function broughtUpTo(project: Project, summary: LogSummary, upTo: number): LogSummary {
  const hours = new Map(summary.hours.map((each) => [each.hour, each]))
  const names = new Set(summary.names)
  for (let from = summary.upTo; from < upTo; from += EVENTS_AT_ONCE) {
    for (const added of talliesBetween(project, from, Math.min(upTo, from + EVENTS_AT_ONCE))) {
      const { hour, answers, first, last } = hours.get(added.hour) ?? { ...added, answers: 0 }
      hours.set(hour, {
        hour,
        answers: answers + added.answers,
        first: first < added.first ? first : added.first,
        last: last > added.last ? last : added.last,
      })
      for (const name of JSON.parse(added.names) as string[]) names.add(name)
    }
  }
  return { upTo, hours: [...hours.values()].sort((a, b) => compareText(a.hour, b.hour)), names: [...names] }
}

export function summaryOfLog(project: Project): LogSummary {
  const kept = latest(project)
  const upTo = project.count('SELECT max(seq) FROM events')
  if (!kept.summary || upTo - kept.summary.upTo > EVENTS_AT_ONCE)
    kept.summary = project.setting<LogSummary>(SETTING) ?? kept.summary ?? { upTo: 0, hours: [], names: [] }
  return upTo > kept.summary.upTo ? (kept.summary = broughtUpTo(project, kept.summary, upTo)) : kept.summary
}

/** After a large change, so that a window which opens the project need not read it all. */
export function saveSummaryOfLog(project: Project): void {
  const summary = summaryOfLog(project)
  if (summary.upTo - (project.setting<LogSummary>(SETTING)?.upTo ?? 0) > EVENTS_AT_ONCE)
    project.trySetting(SETTING, summary)
}
