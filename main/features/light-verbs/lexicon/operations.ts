import { z } from 'zod'
import { flag, pageFields, pageOf, shortText } from '../../../core/inputs'
import { type Command, mutation, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { compareText } from '../../../engine/collections'
import { phraseOf } from '../../../engine/paraphrase/forms'
import { normalizeWord, patternKey } from '../../../engine/paraphrase/items'
import { NG, RULE_TYPES } from '../../../engine/paraphrase/judge/paper-rules'
import { describeReason } from '../../../engine/paraphrase/judge/verdict'
import { openPattern } from '../../../engine/paraphrase/lexicon/lexicon'
import {
  formatReading,
  formatRule,
  parseReading,
  parseRule,
  requirePattern,
} from '../../../engine/paraphrase/lexicon/parse'
import { verbOrGuess } from '../illustration'
import { candidatesWithNoVerb } from '../labels'
import { inducedRules, projectJudge } from '../model'
import { nounRows, patternRows } from './browse'
import * as edit from './edit'
import { lexiconEdits, projectForms, projectLexicon } from './lexicon'

const VERDICTS_SHOWN = 4
const TYPICAL_NOUNS = 4

const words = z.array(shortText).max(10_000)
const reading = { forms: words, arguable: words }
const pattern = shortText.describe('such as を与える')

/** An edit from the command line makes the project if it is missing. */
const editing = <Shape extends z.ZodRawShape>(
  input: Shape,
  change: (project: Project, input: z.output<z.ZodObject<Shape>>) => void,
  command: Command<z.output<z.ZodObject<Shape>>, void>,
) =>
  mutation({
    access: 'create',
    input,
    run: async ({ open }, given) => change(await open(), given),
    command,
  })

const patterns = {
  patterns: query({
    run: ({ project }) => patternRows(project),
    command: {
      name: 'lexicon patterns',
      description: 'list the patterns with their usual forms',
      print: (rows, out) =>
        out.rows(
          rows.map((row) => {
            const { pattern, count, origin, rules, isOpen } = row
            return out.json
              ? row
              : { pattern, count, origin, rules: rules.length, forms: isOpen ? '?' : formatReading(row) }
          }),
        ),
    },
  }),
  pattern: query({
    input: { pattern },
    run: ({ project }, input) => edit.listedPattern(projectLexicon(project), input.pattern),
    command: {
      name: 'lexicon show-pattern',
      description: "print a pattern's forms and rules",
      arguments: ['pattern'],
      print: (found, out) =>
        out.lines([
          `${patternKey(found)} = ${formatReading(found)}`,
          ...found.rules.map((rule) => `  ${formatRule(rule)}`),
        ]),
    },
  }),
  createPattern: mutation({
    input: { pattern },
    run: ({ project }, input) => edit.createPattern(project, input.pattern),
  }),
  savePattern: mutation({
    input: {
      pattern,
      ...reading,
      isOpen: z.boolean(),
      rules: z.array(z.object({ nouns: words, classes: words, ...reading })),
    },
    run: ({ project }, input) => edit.savePattern(project, input.pattern, input),
  }),
  /** The same edit in the notation of the lexicon's files. */
  setPattern: editing(
    {
      pattern,
      forms: z
        .string()
        .optional()
        .describe('its usual forms, such as "する ?される"; ? marks an arguable one and - means none'),
      rule: z
        .array(z.string())
        .default([])
        .describe('a rule to put before the others, such as "感動 @感情 = させる"; repeatable'),
      clearRules: flag('drop the rules that it has'),
    },
    (project, { pattern: name, forms, rule, clearRules }) => {
      const { c, v } = requirePattern(name)
      const before = projectLexicon(project).patterns.get(patternKey({ c, v })) ?? openPattern(c, v)
      const rules = [...rule.map(parseRule), ...(clearRules ? [] : before.rules)]
      edit.savePattern(project, name, { ...(forms === undefined ? before : parseReading(forms)), rules })
    },
    {
      name: 'lexicon set-pattern',
      description: 'add a pattern, or change its usual forms or rules',
      arguments: ['pattern'],
    },
  ),
  removePattern: editing({ pattern }, (project, input) => edit.removePattern(project, input.pattern), {
    name: 'lexicon remove-pattern',
    description: 'stop looking for a pattern',
    arguments: ['pattern'],
  }),
  resetPattern: editing({ pattern }, (project, input) => edit.resetPattern(project, input.pattern), {
    name: 'lexicon reset-pattern',
    description: 'bring back a pattern as it shipped',
    arguments: ['pattern'],
  }),
  /** What the default judge now says of a noun with the pattern. */
  tryNoun: query({
    input: { pattern, noun: shortText },
    run({ project }, input) {
      const n = normalizeWord(input.noun)
      const verb = verbOrGuess(project, n)
      return projectJudge(project)
        .verdicts({ n, ...requirePattern(input.pattern) })
        .slice(0, VERDICTS_SHOWN)
        .map((verdict) => ({
          ...verdict,
          phrase: phraseOf(verb, verdict.form),
          reason: describeReason(verdict.reason),
        }))
    },
  }),
}

const rules = {
  rules: query({
    run({ project }) {
      const chosen = new Map(lexiconEdits(project).ruleTypes)
      return {
        patterns: inducedRules(project).map((each) => ({
          ...each,
          pattern: patternKey(each),
          isChosen: chosen.has(patternKey(each)),
          nouns: new Set(each.rules.flatMap(({ nouns }) => nouns)).size,
        })),
        withNoVerb: candidatesWithNoVerb(project),
      }
    },
    command: {
      name: 'rules list',
      description: 'list the induced rules',
      isDefault: true,
      async print({ patterns, withNoVerb }, out) {
        const rows = patterns.flatMap(({ c, v, type, rules }) =>
          rules.map((rule) => ({ type, c, v, ...rule })),
        )
        if (withNoVerb.length > 0)
          rows.push({
            type: 'Instance',
            c: '*',
            v: '*',
            form: NG,
            nouns: [...new Set(withNoVerb.map(({ n }) => n))],
          })
        if (out.json) return out.rows(rows)
        await out.rows(
          rows.map(({ type, c, v, form, nouns }) => ({
            pattern: c === '*' ? 'any (no verb)' : c + v,
            type,
            form: form === NG ? 'no form' : form,
            nouns: nouns.join(' '),
          })),
        )
        out.explain([
          {
            en: 'Any: one form for any noun. Class: the form of the most similar noun. Instance: one form for the listed nouns only.',
            ja: 'Any はどの名詞にも同じ形式、Class は最も似た名詞の形式、Instance は列挙した名詞だけに同じ形式を当てます。',
          },
        ])
      },
    },
  }),
  setRuleType: mutation({
    input: { pattern, type: z.enum([...RULE_TYPES, 'induced']) },
    run: ({ project }, { pattern, type }) =>
      edit.setRuleType(project, pattern, type === 'induced' ? null : type),
    command: {
      name: 'rules set-type',
      description: "choose the type of a pattern's rules, or go back to the induced one",
      arguments: ['pattern', 'type'],
    },
  }),
}

const nouns = {
  classes: query({
    run: ({ project }) =>
      [...projectLexicon(project).classes].map(([name, nouns]) => ({
        name,
        size: nouns.length,
        typical: nouns.slice(0, TYPICAL_NOUNS),
      })),
  }),
  nouns: query({
    input: { ...pageFields(['count', 'noun', 'verb', 'origin'], true), inClass: shortText.nullish() },
    run({ project }, { search, sort, descending, inClass, ...page }) {
      const sought = normalizeWord(search)
      const found = nounRows(project)
        .filter(({ noun, verb }) => noun.includes(sought) || verb?.includes(sought))
        .filter(({ classes }) => !inClass || classes.includes(inClass))
        .sort(
          (a, b) =>
            (sort === 'count' ? a.count - b.count : compareText(a[sort] ?? '', b[sort] ?? '')) *
            (descending ? -1 : 1),
        )
      return pageOf(found, page)
    },
    command: {
      name: 'lexicon nouns',
      description: 'list the action nouns with their verbs and classes',
      print: ({ rows }, out) =>
        out.rows(out.json ? rows : rows.map((row) => ({ ...row, classes: row.classes.join(' ') }))),
    },
  }),
  noun: query({
    input: { noun: shortText },
    run: ({ project }, input) =>
      nounRows(project).find(({ noun }) => noun === normalizeWord(input.noun)) ?? null,
  }),
  resetNoun: editing({ noun: shortText }, (project, { noun }) => edit.resetNoun(project, noun), {
    name: 'lexicon reset-noun',
    description: "bring back a noun's verb and classes as they shipped",
    arguments: ['noun'],
  }),
  saveNoun: editing(
    {
      noun: shortText,
      verb: shortText
        .nullish()
        .meta({ description: 'its verb, such as 動く', negated: 'it is not an action noun' }),
      classes: words.optional().meta({ flags: '--classes [names...]', description: 'its classes' }),
    },
    (project, input) => edit.saveNoun(project, input.noun, input),
    { name: 'lexicon set-noun', description: "set a noun's verb or classes", arguments: ['noun'] },
  ),
}

const forms = {
  forms: query({
    run({ project }) {
      const added = new Map(lexiconEdits(project).forms)
      return projectForms(project).map(({ form, gloss }) => ({
        form,
        gloss,
        example: phraseOf('誘う', form),
        isAdded: added.has(form),
      }))
    },
    command: {
      name: 'lexicon forms',
      description: 'list the forms',
      print: (rows, out) => out.rows(rows.map(({ form, gloss }) => ({ form, gloss: gloss.en }))),
    },
  }),
  addForm: editing(
    { form: shortText, gloss: shortText.optional() },
    (project, { form, gloss }) => edit.addForm(project, form, gloss),
    {
      name: 'lexicon add-form',
      description: 'offer one more form, such as してみる',
      arguments: ['form', 'gloss'],
    },
  ),
  removeForm: editing({ form: shortText }, (project, { form }) => edit.removeForm(project, form), {
    name: 'lexicon remove-form',
    description: 'stop offering a form that was added',
    arguments: ['form'],
  }),
}

export default { lexicon: { ...patterns, ...rules, ...nouns, ...forms } }
