import type { Command } from 'commander'
import { allGuidelines, guidelineHistory, writeGuidelines } from '../../../core/guidelines'
import { readProject, withProject } from '../../../core/open'
import { readPreferences } from '../../../core/preferences'
import { readText } from '../../../formats/text/read'
import { encodingOption, jsonOption } from '../options'
import { type OutputOptions, printLines, printObject, printRows } from '../output'

export default (program: Command) => {
  const guidelines = program
    .command('guidelines')
    .description('write and read the guidelines shown beside each item')

  guidelines
    .command('set')
    .description('put a text file in force as a new version')
    .argument('<project>')
    .argument('<file>')
    .addOption(encodingOption())
    .addOption(jsonOption())
    .action(async (path: string, file: string, options: OutputOptions & { encoding?: string }) => {
      const { text } = await readText(file, options)
      const author = readPreferences().annotator
      const { number, id } = await withProject(path, (project) => writeGuidelines(project, text, author), {
        create: true,
      })
      await printObject({ version: number, id }, options)
    })

  guidelines
    .command('show')
    .description('print the version in force')
    .argument('<project>')
    .action(async (path: string) => {
      const [latest] = await readProject(path, allGuidelines)
      // Control characters in someone else's text could drive the terminal.
      await printLines(latest?.text.split('\n') ?? [], (line) => line.replace(/(?!\t)\p{Cc}/gu, ' '))
    })

  guidelines
    .command('list')
    .description('list every version, with how many answers were given under it')
    .argument('<project>')
    .addOption(jsonOption())
    .action(async (path: string, options: OutputOptions) => {
      const versions = await readProject(path, guidelineHistory)
      await printRows(
        versions.map(({ text, ...version }) => (options.json ? { ...version, text } : version)),
        options,
      )
    })
}
