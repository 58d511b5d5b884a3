import { pipeline } from 'node:stream/promises'
import type { Command } from 'commander'
import { analyzeFile } from '../../../features/corpus/analyze'
import { encodingOption, jsonOption } from '../options'

export default function register(program: Command): void {
  program
    .command('triples')
    .description('find the noun, case particle and verb dependencies in each line')
    .argument('<file>', 'one sentence a line; - for stdin')
    .addOption(jsonOption())
    .addOption(encodingOption())
    .action(async (file: string, { json, encoding }: { json?: boolean; encoding?: string }) => {
      const lines = analyzeFile(json ? 'triples as JSON' : 'triples', file, { encoding })
      await pipeline(lines, process.stdout, { end: false })
    })
}
