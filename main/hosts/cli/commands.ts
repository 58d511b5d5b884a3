// Makes a command of an operation. It only turns what was typed into the operation's input, which is checked there.

import { Argument, type Command as Program, InvalidArgumentError, Option } from 'commander'
import type { z } from 'zod'
import { describeField, optionName, outputFile } from '../../core/inputs'
import type { AnyOperation, Printer } from '../../core/operation'
import { type Host, perform } from '../../core/perform'
import { onPassedOver } from '../../formats/table/table'
import { printer, progressLine, tableSaver } from './output'

type Field = ReturnType<typeof describeField>

const typedValue = ({ inner }: Field, text: string) =>
  inner.def.type !== 'number' ? text : text.trim() === '' ? Number.NaN : Number(text)

const parserOf = (field: Field) => (text: string, earlier: unknown) => {
  if (field.isList) {
    const values = (field.isCommaList ? text.split(',') : [text]).map((each) => typedValue(field, each))
    return [...(Array.isArray(earlier) ? earlier : []), ...values]
  }
  if (earlier !== undefined && earlier !== typedValue(field, text))
    throw new InvalidArgumentError('It takes one value, and was given two.')
  return typedValue(field, text)
}

function helpFor(schema: z.ZodType, { description = '', inner }: Field): string {
  const usual = schema.safeParse(undefined).data as string | number | boolean | unknown[] | undefined
  const notes = [
    inner.def.type === 'enum' && `choices: ${(inner as z.ZodEnum).options.join(', ')}`,
    typeof usual !== 'boolean' && usual?.toString() && `default: ${usual.toString()}`,
  ].filter(Boolean)
  return notes.length > 0 ? `${description} (${notes.join('; ')})`.trim() : description
}

function optionsOf(name: string, schema: z.ZodType): Option[] {
  const field = describeField(schema)
  const { type } = field.inner.def
  const placeholder = field.path ? 'file' : type === 'number' ? 'number' : 'text'
  const flags = field.flags ?? `--${optionName(name)}${type === 'boolean' ? '' : ` <${placeholder}>`}`
  const options = field.negated ? [new Option(`--no-${optionName(name)}`, field.negated)] : []
  if (field.description === undefined) return options
  const option = new Option(flags, helpFor(schema, field))
  return [type === 'boolean' ? option : option.argParser(parserOf(field)), ...options]
}

/** Commander gives false for `--no-NAME`, and true for a list with no value. */
function valueOf(schema: z.ZodType, parsed: unknown): unknown {
  if (typeof parsed !== 'boolean' || describeField(schema).inner.def.type === 'boolean') return parsed
  return parsed ? [] : null
}

function printPlainly(output: unknown, out: Printer) {
  if (typeof output !== 'object' || output === null) return
  return Symbol.iterator in output ? out.rows(output as Iterable<object>) : out.object(output)
}

const saveTable = outputFile
  .optional()
  .describe('save the table as .csv, .xlsx or .tex instead of printing it')

/** The file is one more field of the input, so that it is guarded like any other output. */
const withSaveTable = (operation: AnyOperation): AnyOperation => ({
  ...operation,
  input: operation.input.extend({ saveTable }),
  async run(context, given) {
    const { saveTable: file, ...input } = given as { saveTable?: string }
    if (file !== undefined) (await import('../../formats/report/save-table')).checkTableName(file)
    return operation.run(context, input)
  },
})

export function addCommand(parent: Program, defined: AnyOperation, loadCatalog: Host['loadCatalog']): void {
  const operation = defined.command?.hasTable ? withSaveTable(defined) : defined
  const {
    access,
    command: {
      name,
      description,
      alias,
      isDefault,
      arguments: inOrder = [],
      print = printPlainly,
    } = {} as never,
  } = operation
  const shape = operation.input.shape as Record<string, z.ZodType>
  const command = parent.command(name.split(' ').at(-1)!, { isDefault }).description(description)
  if (alias) command.alias(alias)

  const isProjectFirst = access === 'read' || access === 'change' || access === 'create'
  if (isProjectFirst) command.argument('<project>', access === 'create' ? 'made if it is missing' : '')
  else if (access !== 'none') command.option('--project <project>', "use this project's answers and data")

  for (const field of inOrder) {
    const [schema, notes] = [shape[field]!, describeField(shape[field]!)]
    const typed = `${optionName(field)}${notes.isList ? '...' : ''}`
    const argument = new Argument(
      schema.safeParse(undefined).success ? `[${typed}]` : `<${typed}>`,
      helpFor(schema, notes),
    )
    command.addArgument(argument.argParser(parserOf(notes)))
  }
  const options = Object.entries(shape).flatMap(([field, schema]) =>
    inOrder.includes(field) ? [] : optionsOf(field, schema).map((option) => ({ field, option })),
  )
  for (const { option } of options) command.addOption(option)
  command.option('--json', 'print JSON Lines instead of a table')

  command.action(async () => {
    const [values, flags] = [command.processedArgs as unknown[], command.opts()]
    const projectPath = (isProjectFirst ? values.shift() : flags.project) as string | undefined
    const input = Object.fromEntries(
      [
        ...inOrder.map((field, at) => [field, values[at]]),
        ...options.map(({ field, option }) => [field, valueOf(shape[field]!, flags[option.attributeName()])]),
      ].filter(([, value]) => value !== undefined),
    ) as unknown
    const { report, clear } = progressLine()
    const out = printer(flags.json === true)
    onPassedOver(({ file, cause, option }) => {
      if (option && !command.options.some(({ long }) => long === option)) return
      clear()
      out.note(`${file}: ${cause.en}${option ? ` (${option})` : ''}`)
    })
    await perform(
      operation,
      input,
      { loadCatalog, projectPath, report, hasStdin: true },
      (output, checked) => {
        clear()
        const file = checked.saveTable as string | undefined
        return print(output, file === undefined ? out : tableSaver(file, `mekiki ${name}`), checked)
      },
    ).finally(clear)
  })
}
