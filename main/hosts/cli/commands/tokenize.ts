import { pipeline } from 'node:stream/promises'
import type { Command } from 'commander'
import { analyzeFile } from '../../../features/corpus/analyze'
import { encodingOption, jsonOption } from '../options'

interface Options {
  json?: boolean
  details?: boolean
  encoding?: string
}

export default function register(program: Command): void {
  program
    .command('tokenize')
    .description('split each line into words')
    .argument('<file>', 'one sentence a line; - for stdin')
    .addOption(jsonOption())
    .option('--details', 'print JSON Lines with readings, conjugation and every part-of-speech field')
    .addOption(encodingOption())
    .action(async (file: string, { json, details, encoding }: Options) => {
      const analysis = details ? 'tokens in detail' : json ? 'tokens as JSON' : 'tokens'
      await pipeline(analyzeFile(analysis, file, { encoding }), process.stdout, { end: false })
    })
}
