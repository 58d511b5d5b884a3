import { existsSync } from 'node:fs'
import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { groupBy } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { escapeMarkup } from '../markup'
import { cellText, type RejectedRow } from '../table/table'
import { inputName } from '../text/bytes'
import { readLines, readText } from '../text/read'
import type { ReadTask, Task, TaskFormat } from './task'

/** An element has its children under its name and its attributes under `:@`; text is under `#text`. */
type XmlNode = { ':@'?: Record<string, string>; '#text'?: string } & Record<string, unknown>

const childrenOf = (node: XmlNode) => (Object.values(node).find(Array.isArray) ?? []) as XmlNode[]
const named = (nodes: XmlNode[], tag: string): XmlNode[] =>
  nodes.flatMap((node) => (tag in node ? [node] : named(childrenOf(node), tag)))

/** Marks for a proper name and for no sense at all, which stand beside the senses. */
const NOT_SENSES = ['P', 'U']
const mainSense = (senses: string[]) => senses.find((sense) => !NOT_SENSES.includes(sense)) ?? senses[0]

function passageOf(context: XmlNode): Pick<Task, 'text' | 'span'> {
  let text = ''
  let span: Task['span']
  const walk = (node: XmlNode) => {
    const before = text
    text += node['#text'] ?? ''
    childrenOf(node).forEach(walk)
    if ('head' in node) span ??= { start: Array.from(before).length, end: Array.from(text).length }
  }
  walk(context)
  // A context is set on lines of its own.
  const margin = Number(text.startsWith('\n'))
  return {
    text: text.slice(margin).replace(/\n$/, ''),
    span: span && { start: span.start - margin, end: span.end - margin },
  }
}

async function parseXml(path: string, encoding?: string): Promise<XmlNode[]> {
  // The published files are SGML at heart: they have bare ampersands, and may have several roots.
  const body = (await readText(path, { encoding })).text
    .replace(/<\?xml[^>]*>|<!DOCTYPE[^>[]*(\[[^\]]*\])?\s*>/gi, (declaration) =>
      declaration.replace(/[^\n]/g, ''),
    )
    .replace(/&(?!#?\w+;)/g, '&amp;')
  const xml = `<file>${body}</file>`
  const verdict = XMLValidator.validate(xml)
  if (verdict !== true) {
    const { msg, line } = verdict.err
    throw new UserError(`it is not well-formed XML (${msg})`, `XML として正しくありません (${msg})`).at(
      inputName(path),
      line,
    )
  }
  return new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
  }).parse(xml) as XmlNode[]
}

/** Lines of `lexelt id sense[/weight]…`. The label is the heaviest sense. */
export async function readSensevalKey(path: string, options?: { encoding?: string }) {
  const records = []
  const rejected: RejectedRow[] = []
  for await (const { text, line } of readLines(path, options)) {
    const [word, id, ...answers] = text.replace(/!!.*/, '').trim().split(/\s+/)
    const weighted = answers.map((answer) => /^(.+?)(?:\/([\d.]+))?$/.exec(answer)!)
    const label = mainSense(
      weighted.sort((a, b) => Number(b[2] ?? 1) - Number(a[2] ?? 1)).map((each) => each[1]!),
    )
    if (label !== undefined) records.push({ line, value: { word, id, label } })
    else if (word)
      rejected.push({
        line,
        cause: { en: 'it needs a word, an id and a sense', ja: '単語・ID・語義の 3 つが必要です' },
      })
  }
  return { file: inputName(path), records, rejected }
}

const keyField = (text: string) => text.replace(/\s/g, '_') || '-'

async function read(path: string, { encoding }: { encoding?: string }) {
  const keyPath = path.replace(/(\.\w+)?$/, '.key')
  const key = existsSync(keyPath)
    ? await readSensevalKey(keyPath, { encoding })
    : { records: [], rejected: [] }
  const keyed = new Map(key.records.map(({ value }) => [`${value.word} ${value.id}`, value.label]))
  const instances = named(await parseXml(path, encoding), 'lexelt').flatMap((lexelt) =>
    named(childrenOf(lexelt), 'instance').map((instance) => ({ word: lexelt[':@']?.item ?? '', instance })),
  )
  const tasks = instances.map(({ word, instance }, index): ReadTask => {
    const { id = '', docsrc: domain = '' } = instance[':@'] ?? {}
    const senses = named([instance], 'answer').flatMap((answer) => answer[':@']?.senseid ?? [])
    const choice = mainSense(senses) ?? keyed.get(`${keyField(word)} ${keyField(id)}`)
    return {
      line: index + 1,
      ...passageOf(named([instance], 'context')[0] ?? {}),
      meta: { id, word, domain, ...(senses.length > 1 && { senses }) },
      answers: choice === undefined ? [] : [{ choice }],
    }
  })
  const rejected = key.rejected.map(({ line, cause }) => ({
    line,
    cause: { en: `${keyPath}: ${cause.en}`, ja: `${keyPath}: ${cause.ja}` },
  }))
  return { tasks, rejected }
}

function instanceOf({ text, span, meta, answers }: Task): string {
  const id = escapeMarkup(cellText(meta.id))
  const points = Array.from(text, escapeMarkup)
  const context = span ? points.toSpliced(span.end, 0, '</head>').toSpliced(span.start, 0, '<head>') : points
  return [
    `<instance id="${id}" docsrc="${escapeMarkup(cellText(meta.domain))}">`,
    ...answers.map(({ choice }) => `<answer instance="${id}" senseid="${escapeMarkup(choice)}"/>`),
    `<context>\n${context.join('')}\n</context>`,
    '</instance>\n',
  ].join('\n')
}

export const senseval: TaskFormat = {
  read,
  write(tasks) {
    const lexelts = [...groupBy(tasks, ({ meta }) => cellText(meta.word))].map(
      ([word, own]) => `<lexelt item="${escapeMarkup(word)}">\n${own.map(instanceOf).join('')}</lexelt>\n`,
    )
    const keys = tasks
      .filter(({ answers }) => answers.length > 0)
      .map(({ meta, answers }) => [
        cellText(meta.word),
        cellText(meta.id),
        ...answers.map(({ choice }) => choice),
      ])
    return {
      '': `<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n${lexelts.join('')}</corpus>\n`,
      '.key': keys.map((fields) => `${fields.map(keyField).join(' ')}\n`).join(''),
    }
  },
}
