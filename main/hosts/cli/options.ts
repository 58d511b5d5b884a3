import { InvalidArgumentError, Option } from 'commander'

export const jsonOption = () => new Option('--json', 'print JSON Lines instead of a table')

export const seedOption = () =>
  new Option('--seed <number>', 'seed for whatever is random').argParser(wholeNumber).default(0)

export const encodingOption = () =>
  new Option('--encoding <name>', 'the encoding of the input, such as shift_jis (default: detected)')

export const annotatorOption = () => new Option('--annotator <name>', 'whose answers these are')

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}

export function decimalNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.')
  return Number(text)
}
