// What the home screen and `status` show, and which job a file is for.

import { z } from 'zod'
import { MEANINGS } from '../engine/metrics/meanings'
import { inputFile } from './inputs'
import { summaryOfLog } from './log/summary'
import { mutation, query } from './operation'
import type { Project } from './project'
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
          const { language } = out
          return out.lines(
            standings.flatMap(({ job, figures, next }, place) => [
              ...(place > 0 ? [''] : []),
              job,
              ...figures.map(
                (figure) => `  ${figure.title[language]}: ${figureText(figure)}. ${figure.meaning[language]}`,
              ),
              `  Next: ${next.title[language]}${next.command ? ` (mekiki ${next.command})` : ''}. ${next.reason[language]}`,
            ]),
          )
        },
      },
    }),

    activity: query({ run: ({ project }) => summaryOfLog(project).hours }),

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
