import { Command as Program } from 'commander'
import { version } from '../../../package.json'
import { operationsIn } from '../../core/feature'
import { getOrCreate } from '../../engine/collections'
import { EVERY_FEATURE, loadCatalog } from '../../features'
import { describeError } from '../../formats/describe-error'
import { addCommand } from './commands'

async function run(): Promise<void> {
  const program = new Program('mekiki')
    .description('An offline workbench for building and checking Japanese language data')
    .version(version)
  // One run loads only the code that it needs.
  const word = process.argv[2] ?? 'open'
  const all = EVERY_FEATURE.flatMap(({ operations }) => operations)
  const named = all.filter(({ commands }) => commands.includes(word))
  if (named.length === 0) (await import('./workbench')).addWorkbenchCommands(program)
  const isWorkbench = word === 'open' || word === 'serve' || /\.mekiki$/i.test(word)

  const help = Object.assign({}, ...EVERY_FEATURE.map(({ commandGroups }) => commandGroups)) as Record<
    string,
    string
  >
  const groups = new Map<string, Program>()
  for (const { load } of named.length > 0 || isWorkbench ? named : all) {
    for (const operation of operationsIn((await load()).default)) {
      const [first, second] = operation.command?.name.split(' ') ?? []
      if (first === undefined) continue
      const parent = second
        ? getOrCreate(groups, first, () => program.command(first).description(help[first]!))
        : program
      addCommand(parent, operation, loadCatalog)
    }
  }
  await program.parseAsync()
}

// A reader such as `head` closing the pipe is not a fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit(0)
})

run().catch((error: unknown) => {
  const detail = process.env.MEKIKI_DEBUG && error instanceof Error ? error.stack : describeError(error).en
  process.stderr.write(`mekiki: ${detail}\n`, () => process.exit(1))
})
