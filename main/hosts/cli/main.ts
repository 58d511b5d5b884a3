import { fstatSync, writeFileSync } from 'node:fs'
import { Command as Program } from 'commander'
import { version } from '../../../package.json'
import { operationsIn } from '../../core/feature'
import { getOrCreate } from '../../engine/collections'
import { EVERY_FEATURE, loadCatalog } from '../../features'
import { describeError } from '../../formats/describe-error'
import { removeTemporariesAtExit } from '../../formats/temporary-files'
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

let hasFailed = false

function fail(error: unknown, file?: string): void {
  // A failed write is reported by the stream, and again by whoever was waiting for it.
  if (hasFailed) return
  hasFailed = true
  const { en } = describeError(error, file)
  const detail = process.env.MEKIKI_DEBUG && error instanceof Error ? error.stack : en
  process.stderr.write(`mekiki: ${detail}\n`, () => process.exit(1))
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` closing the pipe is not a fault.
  if (error.code === 'EPIPE') process.exit(0)
  fail(error, 'standard output')
})
// With nowhere to print its notes, a command still does its work.
process.stderr.on('error', () => {})

// Node writes each piece to a file once and ignores a short write, so a disk that filled would cut the last
// piece off in silence. `writeFileSync` goes on until it has written all or failed.
// The stat is `bigint` because after a plain one of a pipe,
// Node's `require` stops following links, and so misses a linked package's dependencies.
if (fstatSync(process.stdout.fd, { bigint: true }).isFile()) {
  process.stdout._write = (piece: Buffer, _encoding, done) => {
    try {
      writeFileSync(process.stdout.fd, piece)
    } catch (error) {
      return done(error as Error)
    }
    done()
  }
}

removeTemporariesAtExit()
run().catch(fail)
