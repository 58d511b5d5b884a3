import { basename } from 'node:path'
import { Command } from 'commander'
import { describeError } from '../../formats/describe-error'
import { version } from '../../../package.json'

// Each file in commands/ is named for the command it registers, so one run loads only the code it needs.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { import: 'default' })

async function run(): Promise<void> {
  const program = new Command('mekiki')
    .description('An offline workbench for building and checking Japanese language data')
    .version(version)
  const files = Object.keys(commands)
  const named = files.filter((file) => basename(file, '.ts') === process.argv[2])
  for (const file of named.length > 0 ? named : files) (await commands[file]!())(program)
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
