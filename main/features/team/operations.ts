// Operations on what people have answered: agreement, rulings and gold versions.

import { z } from 'zod'
import { importAnswers, importFields, printImport } from '../../core/answers/import'
import { answersInRows, refuseContradictions } from '../../core/answers/read'
import { questionColumn } from '../../core/answers/table'
import { freezeGold } from '../../core/freeze'
import {
  describeGold,
  findGold,
  frozenWith,
  goldField,
  goldLabels,
  goldVersions,
  previewGold,
} from '../../core/gold'
import { flag, inputFile, personName, shortText, tableFields } from '../../core/inputs'
import { answersOn } from '../../core/log/answers'
import { findItem, type ItemRef } from '../../core/log/items'
import { activePerson } from '../../core/log/record'
import { job, query, stream } from '../../core/operation'
import type { Project } from '../../core/project'
import { answeredQuestion, declaredQuestions, isAnswered } from '../../core/questions/history'
import { AVERAGES } from '../../core/review/gold-label'
import { fieldsOf, kindNamed } from '../../core/review/kinds'
import {
  chosenKind,
  declaredAs,
  defaultTestSample,
  findSample,
  type KindChoice,
  kindField,
  kindFields,
  kindsInUse,
  type Scope,
  scopeFields,
  scopeOf,
  typedName,
} from '../../core/review/scope'
import { compareText, groupBy } from '../../engine/collections'
import { categoryOf } from '../../engine/log/derive'
import { type Agreement, COEFFICIENTS } from '../../engine/metrics/agreement'
import { MEANINGS } from '../../engine/metrics/meanings'
import { UserError } from '../../engine/user-error'
import { agreementByGroup, agreementReport, overallAgreement } from './agreement'
import { conflictsOf, countDisputes, openDisputes } from './disputes'
import { describeLevel } from './levels'
import { readRowsOf } from './read-rows'

const BREAKDOWNS = { pair: 'pairs', annotator: 'annotators' } as const

function inWords(figures: Agreement) {
  const { level, items, raters, intervals, reasons } = figures
  const names = level === 'ordinal' ? describeLevel(figures).overall : COEFFICIENTS
  const lines = names.map((name) => {
    const [value = null, interval] = [figures[name], intervals[name]]
    if (value === null) return [name, `undefined: ${reasons[name]!.en}`]
    const range = interval ? ` (95%: ${interval.low.toFixed(3)} to ${interval.high.toFixed(3)})` : ''
    return [name, value.toFixed(3) + range]
  })
  return { level, items, annotators: raters, ...(Object.fromEntries(lines) as object) }
}

function explained(figures: Agreement) {
  const { note, titles, overall } = describeLevel(figures)
  const each = overall.map((name) => {
    const [title, meaning] = [titles[name], MEANINGS[name]]
    return { en: `${name} is ${title.en}. ${meaning.en}`, ja: `${name}: ${title.ja}。${meaning.ja}` }
  })
  return [note, MEANINGS.coefficients, ...each]
}

const agreement = {
  kinds: query({ run: ({ project }) => kindsInUse(project) }),
  report: query({
    input: scopeFields,
    run: ({ project }, input) => agreementReport(project, scopeOf(project, input)),
  }),
  figures: stream({
    input: {
      ...scopeFields,
      by: z
        .enum(['pair', 'group', 'annotator'])
        .optional()
        .describe('a row for each pair, group (pattern, word or option) or annotator'),
    },
    run({ project }, { by, ...input }) {
      const scope = scopeOf(project, input)
      if (by === 'group') return agreementByGroup(project, scope)
      return by
        ? agreementReport(project, scope)[BREAKDOWNS[by]]
        : { kind: typedName(project, scope.kind), overall: overallAgreement(project, scope) }
    },
    command: {
      name: 'agreement',
      hasTable: true,
      description: 'measure how far the annotators agree; unsure counts as missing',
      async print(figures, out) {
        if ('overall' in figures) {
          const { kind, overall } = figures
          await out.object({ kind, ...(out.json ? overall : inWords(overall)) })
          return out.explain(explained(overall))
        }
        const brief = (row: object) =>
          Object.fromEntries(Object.entries(row).filter(([name]) => !['intervals', 'reasons'].includes(name)))
        return out.rows(out.json ? figures : figures.map(brief))
      },
    },
  }),
}

const disputeFields = {
  ...scopeFields,
  close: flag('on a scale, add the items whose ratings are close, such as 3 and 4'),
}

/** The chosen kind or, where none is chosen and the first in use is a declared question, every question that has answers. */
function scopesOf(
  project: Project,
  input: Partial<Scope> & KindChoice & { everyQuestion?: boolean },
): Scope[] {
  const scope = scopeOf(project, input)
  const isImplied = chosenKind(project, input) === undefined && declaredAs(project, scope.kind)
  if (!isImplied && !input.everyQuestion) return [scope]
  return declaredQuestions(project).flatMap((each) =>
    isAnswered(project, each) ? { ...scope, kind: each.kind } : [],
  )
}

const disputes = {
  count: query({
    input: disputeFields,
    run: ({ project }, input) =>
      countDisputes(project, { ...scopeOf(project, input), close: input.close }, 'open'),
  }),
  list: stream({
    input: disputeFields,
    run: ({ project }, input) =>
      scopesOf(project, input).flatMap((scope) => {
        const question = questionColumn(project, scope.kind)
        return Array.from(openDisputes(project, { ...scope, close: input.close }), (item) => {
          const votes = answersOn(project, item).filter(({ adjudicates }) => !adjudicates)
          return {
            ...fieldsOf(project, item),
            ...question,
            votes: votes.map(categoryOf).sort(compareText),
            key: item.key,
          }
        })
      }),
    command: {
      name: 'adjudicate list',
      description:
        'list the disagreements that have no ruling, with the votes and no names; on a scale, the widest first',
      print: (rows, out) => out.rows(out.json ? rows : rows.map(({ key: _key, ...row }) => row)),
    },
  }),
  addRulings: job({
    title: { en: 'Importing rulings', ja: '裁定の読み込み' },
    input: {
      file: inputFile,
      annotator: personName.describe('whose rulings these are'),
      ...kindFields,
      dryRun: importFields.dryRun,
      ...tableFields,
    },
    async run({ project, report }, input) {
      activePerson(project, input.annotator)
      const kinds = scopesOf(project, input).map((scope) => kindNamed(project, scope.kind))
      const isAnsweredItem = (item: ItemRef) => Boolean(findItem(project, item)?.changed)
      const isWanted = (key: string) => kinds.some(({ name }) => isAnsweredItem({ kind: name, key }))
      const rows = await readRowsOf(project, kinds, input)
      const rulings = answersInRows(project, rows, kinds, { isWanted }).map((answer) => ({
        ...answer,
        adjudicates: true,
      }))
      const stray = rulings.find(({ item }) => !isAnsweredItem(item))
      if (stray)
        throw new UserError('no one has answered this item', 'この項目には誰も回答していません').at(
          rows.file,
          stray.line,
        )
      for (const own of groupBy(rulings, ({ item }) => item.kind).values())
        refuseContradictions(rows.file, own)
      return importAnswers(project, input.file, rulings, input, report)
    },
    command: {
      name: 'adjudicate add',
      description: 'add rulings: rows of "list", each with a verdict or a label',
      arguments: ['file'],
      print: (summary, out) => printImport(summary, out),
    },
  }),
  conflicts: query({
    run: ({ project }) =>
      conflictsOf(project).map((each) => ({
        ...each,
        fields: { ...fieldsOf(project, each), ...questionColumn(project, each.kind) },
      })),
    command: {
      name: 'adjudicate conflicts',
      description: 'list the items that one person answered differently on two copies',
      print: (rows, out) =>
        out.rows(
          rows.map(({ fields, annotator, answers }) => ({
            ...fields,
            annotator,
            answers: answers.map(categoryOf),
          })),
        ),
    },
  }),
}

const everyQuestion = flag(
  'every declared question that has answers (default, where the project has only pairs)',
)

const gold = {
  versions: query({
    run: ({ project }) =>
      goldVersions(project).map((each) => ({
        ...describeGold(project, each),
        title: kindNamed(project, each.kind).title,
        isScale: kindNamed(project, each.kind).question.type === 'scale',
        typed: typedName(project, each.kind),
      })),
    command: {
      name: 'gold list',
      description: 'list the versions, newest first',
      print: (rows, out) =>
        out.rows(
          rows.map(({ title: _title, isScale: _isScale, typed, ...row }) => ({ ...row, kind: typed })),
        ),
    },
  }),
  preview: query({
    input: { ...scopeFields, everyQuestion },
    run: ({ project }, input) => previewGold(project, scopesOf(project, input)),
  }),
  testSample: query({
    input: { kind: kindField },
    run: ({ project }, { kind }) => defaultTestSample(project, kind)?.id ?? null,
  }),
  freeze: job({
    title: { en: 'Freezing the gold', ja: '正解データの確定' },
    input: {
      name: shortText,
      ...scopeFields,
      all: flag('every answered item, even where there is a test sample'),
      everyQuestion,
      average: z.enum(AVERAGES).default('mean').describe('what differing ratings on a scale come to'),
    },
    excludes: { all: ['sample'] },
    async run({ project, report }, { name, sample, all, average, ...choice }) {
      const kind =
        chosenKind(project, choice) ?? (choice.everyQuestion ? answeredQuestion(project).kind : undefined)
      const list = sample ? findSample(project, sample) : all ? undefined : defaultTestSample(project, kind)
      const scopes = scopesOf(project, { ...choice, sample: list?.id })
      return { ...(await freezeGold(project, name, scopes, average, report)), sample: list?.name ?? null }
    },
    command: {
      name: 'gold freeze',
      description:
        'freeze the labels of the test sample or, without one, all labels; ratings on a scale are averaged, and other ties are left out',
      arguments: ['name'],
      print(frozen, out, { sample }) {
        if (frozen.sample !== null && !sample)
          out.note(`only the test sample ${frozen.sample} is frozen; --all freezes every answered item`)
        return out.object(frozen)
      },
    },
  }),
  labels: stream({
    input: { gold: goldField, ...kindFields },
    run({ project }, input) {
      const found = findGold(project, input.gold, input)
      const isOne = found.id === input.gold || chosenKind(project, input) !== undefined
      return (isOne ? [found] : frozenWith(project, found)).flatMap(({ id, kind }) => {
        const question = questionColumn(project, kind)
        const { privateFields } = kindNamed(project, kind)
        return goldLabels(project, id).map(({ verdict, value, basis, votes, ...item }) => ({
          ...privateFields?.(project, item.key),
          ...fieldsOf(project, item),
          ...question,
          verdict,
          value,
          basis,
          votes,
        }))
      })
    },
    command: { name: 'gold show', description: "print a version's labels, with the votes behind each" },
  }),
}

export default { agreement, disputes, gold }
