import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync } from 'node:fs'
import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { groupBy } from '../../engine/collections'
import { type Localized, UserError } from '../../engine/user-error'
import { escapeMarkup } from '../markup'
import { cellText, type RejectedRow } from '../table/table'
import { inputName } from '../text/bytes'
import { readLines, readText } from '../text/read'
import { type AnnotatedRecord, inEntry, tasksOf } from './annotations'
import { refuseOtherSyntax, startOf } from './records'
import type { ReadOptions, Task, TaskFormat } from './task'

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

/** Japanese encodings are detected, but Latin-1 is not. A file that was saved again as UTF-8 keeps its declaration. */
function declaredLatin(path: string): string | undefined {
  const declared = /^<\?xml[^>]*encoding=["'](iso-8859-\d+|windows-1252)/i.exec(startOf(path))?.[1]
  return declared && !isUtf8(readFileSync(path)) ? declared : undefined
}

async function parseXml(path: string, encoding?: string): Promise<XmlNode[]> {
  // The published files are SGML at heart: they have bare ampersands, and may have several roots.
  const body = (await readText(path, { encoding: encoding ?? declaredLatin(path) })).text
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

async function read(path: string, options: ReadOptions) {
  const { encoding, domainField } = options
  refuseOtherSyntax(path, 'senseval')
  const keyPaths = [`${path}.key`, path.replace(/(\.\w+)?$/, '.key')]
  const keyPath = keyPaths.find(existsSync)
  const key = keyPath ? await readSensevalKey(keyPath, { encoding }) : { records: [], rejected: [] }
  const keyed = groupBy(
    key.records.map(({ value }) => value),
    ({ id }) => id,
  )
  const instances = named(await parseXml(path, encoding), 'lexelt').flatMap((lexelt) =>
    named(childrenOf(lexelt), 'instance').map((instance) => ({ word: lexelt[':@']?.item ?? '', instance })),
  )
  const records = instances.map(({ word, instance }, index): AnnotatedRecord => {
    const { id = '', ...attributes } = instance[':@'] ?? {}
    const senses = named([instance], 'answer').flatMap((answer) => answer[':@']?.senseid ?? [])
    // Senseval-2's key spells the words in its own way, but its ids are unique.
    const keys = keyed.get(keyField(id)) ?? []
    const inKey =
      keys.length === 1 && !/^\d+$/.test(id) ? keys[0] : keys.findLast((each) => each.word === keyField(word))
    const choice = mainSense(senses) ?? inKey?.label
    const { text, span } = passageOf(named([instance], 'context')[0] ?? {})
    return {
      line: index + 1,
      data: { ...attributes, id, word, ...(senses.length > 1 && { senses }), text, ...span },
      annotations: [
        { marks: [{ field: 'answer', kind: 'choice', values: choice === undefined ? [] : [choice] }] },
      ],
    }
  })
  const notes: Localized[] = []
  if (domainField === undefined && records.some(({ data }) => data.docsrc && !data.domain)) {
    notes.push({
      en: 'docsrc names a document, so it is not read as a domain; --domain-field docsrc makes it one',
      ja: 'docsrc は文書名なのでドメインにはしません。ドメインのフィールド (--domain-field) に docsrc を指定すると使えます',
    })
  }
  if (
    !keyPath &&
    records.length > 0 &&
    records.every(({ annotations }) => annotations[0]!.marks[0]!.values.length === 0)
  ) {
    notes.push({
      en: `it holds no answers; a key is read if it is saved as ${keyPaths[1]}`,
      ja: `解答がありません。解答ファイルは ${keyPaths[1]} という名前で置くと読み込まれます`,
    })
  }
  const rejected = key.rejected.map(({ line, cause }) => ({ line, cause: inEntry(keyPath, cause) }))
  return tasksOf(records, { ...options, file: inputName(path), unit: 'code points', rejected, notes })
}

function instanceOf({ text, span, meta, answers }: Task): string {
  const id = escapeMarkup(cellText(meta.id))
  const points = Array.from(text, escapeMarkup)
  const context = span ? points.toSpliced(span.end, 0, '</head>').toSpliced(span.start, 0, '<head>') : points
  return [
    `<instance id="${id}"${meta.domain ? ` domain="${escapeMarkup(cellText(meta.domain))}"` : ''}>`,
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
