import { Argument, type Command } from 'commander'
import { readProject, withProject } from '../../../core/open'
import { NG, RULE_TYPES, type RuleType } from '../../../engine/paraphrase/judge/paper-rules'
import { nounsWithNoVerb } from '../../../features/light-verbs/labels'
import { setRuleType } from '../../../features/light-verbs/lexicon/edit'
import { inducedRules } from '../../../features/light-verbs/rules'
import { jsonOption } from '../options'
import { type OutputOptions, printRows } from '../output'

export default function register(program: Command): void {
  const rules = program
    .command('rules')
    .description("the paper's rules, induced from the project's judgments")

  rules
    .command('list', { isDefault: true })
    .description('list the rules')
    .argument('<project>')
    .addOption(jsonOption())
    .action((path: string, flags: OutputOptions) =>
      readProject(path, (project) => {
        const rows = inducedRules(project).flatMap(({ c, v, type, rules: own }) =>
          own.map((rule) => ({ type, c, v, ...rule })),
        )
        const nouns = [...nounsWithNoVerb(project)]
        if (nouns.length > 0) rows.push({ type: 'Instance', c: '*', v: '*', form: NG, nouns })
        return printRows(
          flags.json ? rows : rows.map((row) => ({ ...row, nouns: row.nouns.join(' ') })),
          flags,
        )
      }),
    )

  rules
    .command('set-type')
    .description("choose the type of a pattern's rules, or go back to the induced one")
    .argument('<project>')
    .argument('<pattern>', 'such as を与える')
    .addArgument(new Argument('<type>').choices([...RULE_TYPES, 'induced']))
    .action((path: string, pattern: string, type: RuleType | 'induced') =>
      withProject(path, (project) => setRuleType(project, pattern, type === 'induced' ? null : type)),
    )
}
