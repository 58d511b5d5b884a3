import { z } from 'zod'
import { UserError } from '../../engine/user-error'
import { readText, splitLines } from '../../formats/text/read'
import { encoding, flag, inputFile } from '../inputs'
import { job, mutation, query } from '../operation'
import type { Project } from '../project'
import { checkDeclaration, checkedDeclarations, type Declaration, questionOf } from './declaration'
import {
  declaredQuestions,
  declareLabels,
  declareQuestions,
  hasDeclaredQuestions,
  labelDeclaration,
  planQuestions,
} from './history'
import { TEMPLATE_NAMES, templateNamed } from './templates'

const language = z.enum(['en', 'ja']).default('en').describe('the language of the wording')
const typedQuestions = z.array(z.unknown())

/** JSON is YAML too. The list may also stand under `questions`. */
async function readDeclarations(path: string, encoding?: string): Promise<Declaration[]> {
  const [{ parseDocument }, { name, text }] = await Promise.all([
    import('yaml'),
    readText(path, { encoding }),
  ])
  const document = parseDocument(text)
  const [error] = document.errors
  if (error) {
    const cause = error.message.replace(/ at line \d+.*/s, '')
    throw new UserError(
      `it is not JSON or YAML (${cause})`,
      `JSON としても YAML としても読めません (${cause})`,
    ).at(name, error.linePos?.[0].line)
  }
  try {
    const parsed: unknown = document.toJS()
    const listed = (Object(parsed) as { questions?: unknown }).questions ?? parsed ?? []
    const declarations = checkedDeclarations(Array.isArray(listed) ? listed : [listed])
    if (declarations.length === 0) throw new UserError('it holds no question', '質問がありません')
    return declarations
  } catch (fault) {
    throw fault instanceof UserError ? fault.at(name) : fault
  }
}

function listQuestions(project: Project) {
  const labels = labelDeclaration(project)
  const questions = declaredQuestions(project)
    .map((each) => ({
      ...each,
      answers: project.count('SELECT count(*) FROM answers WHERE kind = ?', each.kind),
    }))
    .filter(({ isAsked, answers }) => isAsked || answers > 0)
  return { questions, isUsual: !hasDeclaredQuestions(project), labels: labels ?? null }
}

const questions = {
  list: query({
    run: ({ project }) => listQuestions(project),
    command: {
      name: 'questions list',
      isDefault: true,
      description: 'list the questions in force, and earlier ones that have answers',
      print: ({ questions: all, labels }, out) =>
        out.rows([
          ...all.map(({ declaration: { name, type, prompt, ...rest }, version, isAsked, answers }) => ({
            name,
            version,
            type,
            asked: isAsked,
            answers,
            prompt,
            ...(out.json && rest),
          })),
          ...(labels
            ? [out.json ? labels : { name: labels.name, type: labels.type, prompt: labels.prompt }]
            : []),
        ]),
    },
  }),

  set: job({
    title: { en: 'Declaring the questions', ja: '質問の定義' },
    access: 'create',
    input: {
      file: inputFile.describe('a JSON or YAML list of {name, prompt, type}; - is stdin'),
      sameMeaning: flag('the questions are only reworded, so their earlier answers still count for them'),
      encoding,
    },
    async run({ open }, input) {
      const declarations = await readDeclarations(input.file, input.encoding)
      const labels = declarations.find(({ type }) => type === 'label')
      const ofPairs = declarations.filter((each) => each !== labels)
      const project = await open()
      return project.transaction(() => {
        if (labels) declareLabels(project, labels)
        const reworded = input.sameMeaning ? ofPairs.map(({ name }) => name) : []
        const plans = ofPairs.length > 0 ? declareQuestions(project, ofPairs, reworded) : []
        return {
          questions: declarations.length,
          replaced: plans.filter((plan) => plan.leftBehind > 0 || plan.isHandedOut),
        }
      })
    },
    command: {
      name: 'questions set',
      description:
        'declare the questions asked of pairs, or the labels of instances; a changed question becomes a new version',
      arguments: ['file'],
      print({ questions: count, replaced }, out) {
        for (const { declaration, canKeep } of replaced) {
          const remedy = canKeep ? '; if it is only reworded, run this again with --same-meaning' : ''
          out.note(
            `${declaration.name} has changed, so earlier answers and assignments stay with its earlier version${remedy}`,
          )
        }
        return out.object({ questions: count })
      },
    },
  }),

  templates: query({
    access: 'none',
    input: {
      name: z.enum(TEMPLATE_NAMES).optional().describe('the template (default: list them)'),
      language,
    },
    run: (_, input) =>
      (input.name ? [input.name] : TEMPLATE_NAMES).map((name) => templateNamed(name, input.language)),
    command: {
      name: 'questions template',
      description: 'print a list of questions to start from, for `questions set`',
      arguments: ['name'],
      async print(templates, out, { name }) {
        if (!name) return out.rows(templates.map((each) => ({ name: each.name, title: each.title })))
        const { stringify } = await import('yaml')
        return out.lines(splitLines((out.json ? JSON.stringify : stringify)(templates[0]!.questions)))
      },
    },
  }),

  read: query({ access: 'none', input: { file: inputFile }, run: (_, { file }) => readDeclarations(file) }),

  /** For the editor: each question as it would be asked or its fault, and what saving would do to its answers. */
  preview: query({
    input: { questions: typedQuestions },
    run: ({ project }, input) =>
      input.questions.map(checkDeclaration).map(({ declaration, fault }) => {
        if (!declaration) return { fault, asked: null }
        const { canKeep, leftBehind, isHandedOut } = planQuestions(project, [declaration])[0]!
        return { fault: null, asked: { question: questionOf(declaration), canKeep, leftBehind, isHandedOut } }
      }),
  }),

  save: mutation({
    input: { questions: typedQuestions, sameMeaning: z.array(z.string()).default([]) },
    run: ({ project }, input) =>
      void declareQuestions(project, checkedDeclarations(input.questions), input.sameMeaning),
  }),

  saveLabels: mutation({
    input: { labels: typedQuestions.max(1) },
    run: ({ project }, { labels }) => declareLabels(project, checkedDeclarations(labels)[0]),
  }),
}

export default { questions }
