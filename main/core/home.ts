// What the home screen and `status` show, and which job a file is for.

import { z } from 'zod'
import { compareText } from '../engine/collections'
import { MEANINGS } from '../engine/metrics/meanings'
import { inputFile } from './inputs'
import { logRevision } from './log/items'
import { mutation, query } from './operation'
import { cached, type Project } from './project'
import { chosenWorkflows, type HeadlineFigure, type Workflow, WORKFLOWS, workflowsOf } from './workflows'

async function standingsOf(project: Project) {
  const standings = []
  for (const { name } of workflowsOf(project)) {
    const guide = await project.catalog.workflows.find((each) => each.name === name)?.load()
    if (guide) standings.push({ job: name, ...guide.default.standing(project) })
  }
  return standings
}

const A_TABLE = /\.(csv|tsv|xlsx|jsonl?|ndjson|parquet|arff|data)(\.gz)?$/i

const ROWS_EXAMINED = 200

async function recognise(workflows: readonly Workflow[], paths: string[]) {
  const { readTable } = await import('../formats/table/read-table')
  const table = A_TABLE.test(paths[0]!) ? await readTable(paths[0]!, { maxRows: ROWS_EXAMINED }) : undefined
  const fits = await Promise.all(
    workflows.map(async ({ load }) => (await load()).default.fits?.({ paths, table }) ?? 0),
  )
  const best = Math.max(...fits)
  return best > 0 ? workflows[fits.indexOf(best)]!.name : null
}

function figureText({ value, format, interval }: HeadlineFigure): string {
  const text = (number: number) =>
    format === 'count'
      ? number.toLocaleString('en')
      : format === 'share'
        ? `${(100 * number).toFixed(1)}%`
        : number.toFixed(3)
  if (value === null) return 'none yet'
  return interval ? `${text(value)} (95%: ${text(interval.low)} to ${text(interval.high)})` : text(value)
}

interface ActiveHour {
  hour: string
  answers: number
  first: string
  last: string
}

const countedSoFar = cached(() => ({ upTo: 0, byHour: new Map<string, ActiveHour>() }))

/** How many answers were given in each hour (UTC), less those undone. Only what is new in the log is read. */
function activityOf(project: Project) {
  const counted = countedSoFar(project)
  const upTo = logRevision(project)
  const hours = project.all<ActiveHour>(
    `SELECT substr(created_at, 1, 13) AS hour, total(iif(undoes ISNULL, verdict NOTNULL, -1)) AS answers,
       min(created_at) AS first, max(created_at) AS last
     FROM events WHERE seq > ? AND seq <= ? GROUP BY 1`,
    counted.upTo,
    upTo,
  )
  for (const added of hours) {
    const { answers, first, last } = counted.byHour.get(added.hour) ?? { ...added, answers: 0 }
    counted.byHour.set(added.hour, {
      hour: added.hour,
      answers: answers + added.answers,
      first: first < added.first ? first : added.first,
      last: last > added.last ? last : added.last,
    })
  }
  counted.upTo = upTo
  return [...counted.byHour.values()].sort((a, b) => compareText(a.hour, b.hour))
}

export default {
  workflows: {
    status: query({
      run: ({ project }) => standingsOf(project),
      command: {
        name: 'status',
        description: "show where each of a project's jobs stands, and its next step",
        print(standings, out) {
          if (out.json) return out.rows(standings)
          if (standings.length === 0)
            return out.lines(['The project is empty. Start with pairs add, instances add or corpus add.'])
          return out.lines(
            standings.flatMap(({ job, figures, next }, place) => [
              ...(place > 0 ? [''] : []),
              job,
              ...figures.map((figure) => `  ${figure.title.en}: ${figureText(figure)}. ${figure.meaning.en}`),
              `  Next: ${next.title.en}${next.command ? ` (mekiki ${next.command})` : ''}. ${next.reason.en}`,
            ]),
          )
        },
      },
    }),

    activity: query({ run: ({ project }) => activityOf(project) }),

    meanings: query({ access: 'none', run: () => MEANINGS }),

    choose: mutation({
      input: { name: z.enum(WORKFLOWS), isWanted: z.boolean().default(true) },
      run({ project }, { name, isWanted }) {
        const others = chosenWorkflows(project).filter((each) => each !== name)
        project.setSetting('workflows', isWanted ? [...others, name] : others)
      },
    }),

    /** The job that these files are most likely for, or null if none can take them. */
    recognise: query({
      access: 'none',
      input: { paths: z.array(inputFile).min(1) },
      run: async ({ loadCatalog }, { paths }) => recognise((await loadCatalog()).workflows, paths),
    }),
  },
}
