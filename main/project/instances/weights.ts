import type { Band } from '../../engine/classify/density/weightings'
import { sum } from '../../engine/collections'
import type { Project } from '../project'
import { currentAnalysis } from './findings'

const BIN_WIDTH = 0.1
/** Ratios beyond this many times the mean share the last bin. */
const LAST_BIN = 3 / BIN_WIDTH

/** The source's density ratios, of one word or of all: their histogram by band, and what they are worth. */
export function weightsOf(project: Project, word?: string) {
  const analysis = currentAnalysis(project)
  const words = analysis?.result.words.filter((each) => word === undefined || each.word === word) ?? []
  const bins = project.all<{ bin: number; band: Band; count: number }>(
    `SELECT min(CAST(ratio / ${BIN_WIDTH} AS INTEGER), ${LAST_BIN}) AS bin, band, count(*) AS count
     FROM instance_findings WHERE run = @run AND ratio NOTNULL
       AND (@word ISNULL OR substr(key, instr(key, ' ') + 1) = @word)
     GROUP BY bin, band`,
    { run: analysis?.id ?? null, word: word ?? null },
  )
  return {
    bins: bins.map(({ bin, band, count }) => ({
      from: bin * BIN_WIDTH,
      to: (bin + 1) * BIN_WIDTH,
      band,
      count,
    })),
    weighed: sum(words.map(({ weighed }) => weighed)),
    effective: {
      raw: sum(words.map(({ effective }) => effective.raw)),
      threeLevel: sum(words.map(({ effective }) => effective.threeLevel)),
    },
  }
}
