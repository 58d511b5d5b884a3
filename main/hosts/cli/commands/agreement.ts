import { type Command, Option } from 'commander'
import { readProject } from '../../../core/open'
import { type Scope, scopeOf } from '../../../core/review/scope'
import { type Agreement, COEFFICIENTS } from '../../../engine/metrics/agreement'
import { agreementReport, overallAgreement } from '../../../features/team/agreement'
import { jsonOption } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'
import { addScopeOptions } from '../team-options'

const BREAKDOWNS = { pair: 'pairs', group: 'groups', annotator: 'annotators' } as const

type Options = OutputOptions & Partial<Scope> & { by?: keyof typeof BREAKDOWNS }

function inWords({ items, raters, intervals, reasons, ...values }: Agreement) {
  const lines = COEFFICIENTS.map((name) => {
    const [value, interval] = [values[name], intervals[name]]
    if (value === null) return [name, `undefined: ${reasons[name]!.en}`]
    const range = interval ? ` (95%: ${interval.low.toFixed(3)} to ${interval.high.toFixed(3)})` : ''
    return [name, value.toFixed(3) + range]
  })
  return { items, annotators: raters, ...(Object.fromEntries(lines) as object) }
}

export default (program: Command) =>
  addScopeOptions(program.command('agreement'))
    .description('measure how far the annotators agree; unsure counts as missing')
    .argument('<project>')
    .addOption(
      new Option('--by <what>', 'a row for each pair, group (pattern or word) or annotator').choices(
        Object.keys(BREAKDOWNS),
      ),
    )
    .addOption(jsonOption())
    .action((path: string, options: Options) =>
      readProject(path, (project) => {
        const scope = scopeOf(project, options)
        if (options.by) {
          const rows = agreementReport(project, scope)[BREAKDOWNS[options.by]]
          const brief = rows.map((row) =>
            Object.fromEntries(
              Object.entries(row).filter(([name]) => !['intervals', 'reasons'].includes(name)),
            ),
          )
          return printRows(options.json ? rows : brief, options)
        }
        const agreement = overallAgreement(project, scope)
        return printObject({ kind: scope.kind, ...(options.json ? agreement : inWords(agreement)) }, options)
      }),
    )
