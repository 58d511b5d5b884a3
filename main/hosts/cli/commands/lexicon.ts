import type { Command } from 'commander'
import { readProject, withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { patternKey } from '../../../engine/paraphrase/items'
import { openPattern } from '../../../engine/paraphrase/lexicon/edits'
import {
  formatReading,
  formatRule,
  parseReading,
  parseRule,
  requirePattern,
} from '../../../engine/paraphrase/lexicon/parse'
import { nounRows, patternRows } from '../../../features/light-verbs/lexicon/browse'
import {
  addForm,
  listedPattern,
  removeForm,
  removePattern,
  resetPattern,
  saveNoun,
  savePattern,
} from '../../../features/light-verbs/lexicon/edit'
import { projectForms, projectLexicon } from '../../../features/light-verbs/lexicon/lexicon'
import { jsonOption } from '../options'
import { type OutputOptions, printLines, printRows } from '../output'

const edit = (path: string, change: (project: Project) => unknown) =>
  withProject(path, (project) => void change(project), { create: true })

const collect = (value: string, earlier: string[] = []) => [...earlier, value]

function registerLists(lexicon: Command): void {
  const list = (name: string, description: string, rowsOf: (project: Project, json?: boolean) => object[]) =>
    lexicon
      .command(name)
      .description(description)
      .argument('<project>')
      .addOption(jsonOption())
      .action((path: string, flags: OutputOptions) =>
        readProject(path, (project) => printRows(rowsOf(project, flags.json), flags)),
      )

  list('patterns', 'list the patterns with their usual forms', (project, json) =>
    patternRows(project).map((row) => {
      const { pattern, count, origin, rules, isOpen } = row
      return json
        ? row
        : { pattern, count, origin, rules: rules.length, forms: isOpen ? '?' : formatReading(row) }
    }),
  )
  list('nouns', 'list the action nouns with their verbs and classes', (project, json) =>
    nounRows(project).map((row) => (json ? row : { ...row, classes: row.classes.join(' ') })),
  )
  list('forms', 'list the forms', (project) =>
    projectForms(project).map(({ form, gloss }) => ({ form, gloss: gloss.en })),
  )
}

function registerPatternCommands(lexicon: Command): void {
  const onPattern = (name: string, description: string) =>
    lexicon
      .command(name)
      .description(description)
      .argument('<project>')
      .argument('<pattern>', 'such as を与える')

  onPattern('show-pattern', "print a pattern's forms and rules").action((path: string, name: string) =>
    readProject(path, (project) => {
      const pattern = listedPattern(projectLexicon(project), name)
      const rules = pattern.rules.map((rule) => `  ${formatRule(rule)}`)
      return printLines([`${patternKey(pattern)} = ${formatReading(pattern)}`, ...rules], String)
    }),
  )
  onPattern('set-pattern', 'add a pattern, or change its usual forms or rules')
    .option(
      '--forms <forms>',
      'its usual forms, such as "する ?される"; ? marks an arguable one and - means none',
    )
    .option(
      '--rule <rule>',
      'a rule to put before the others, such as "感動 @感情 = させる"; repeatable',
      collect,
    )
    .option('--clear-rules', 'drop the rules that it has')
    .action((path: string, name: string, flags: { forms?: string; rule?: string[]; clearRules?: boolean }) =>
      edit(path, (project) => {
        const { c, v } = requirePattern(name)
        const before = projectLexicon(project).patterns.get(patternKey({ c, v })) ?? openPattern(c, v)
        const usual = flags.forms === undefined ? before : parseReading(flags.forms)
        const rules = [...(flags.rule ?? []).map(parseRule), ...(flags.clearRules ? [] : before.rules)]
        savePattern(project, name, { ...usual, rules })
      }),
    )
  onPattern('remove-pattern', 'stop looking for a pattern').action((path: string, name: string) =>
    edit(path, (project) => removePattern(project, name)),
  )
  onPattern('reset-pattern', 'bring back a pattern as it shipped').action((path: string, name: string) =>
    edit(path, (project) => resetPattern(project, name)),
  )
}

export default function register(program: Command): void {
  const lexicon = program
    .command('lexicon')
    .description("show and edit a project's patterns, nouns and forms")
  registerLists(lexicon)
  registerPatternCommands(lexicon)
  lexicon
    .command('set-noun <project> <noun>')
    .description("set a noun's verb or classes")
    .option('--verb <verb>', 'its verb, such as 動く')
    .option('--no-verb', 'it is not an action noun')
    .option('--classes [names...]', 'its classes')
    .action(
      (path: string, noun: string, { verb, classes }: { verb?: string | false; classes?: string[] | true }) =>
        edit(path, (project) =>
          saveNoun(project, noun, {
            verb: verb === false ? null : verb,
            classes: classes === true ? [] : classes,
          }),
        ),
    )
  lexicon
    .command('add-form <project> <form> [gloss]')
    .description('offer one more form, such as してみる')
    .action((path: string, form: string, gloss?: string) =>
      edit(path, (project) => addForm(project, form, gloss)),
    )
  lexicon
    .command('remove-form <project> <form>')
    .description('stop offering a form that was added')
    .action((path: string, form: string) => edit(path, (project) => removeForm(project, form)))
}
