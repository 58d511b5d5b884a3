// The questions that a project has declared. A change adds a list and alters none, so no answer changes its meaning.

import { hash } from 'node:crypto'
import { z } from 'zod'
import { type Localized, UserError } from '../../engine/user-error'
import { foldName } from '../../formats/table/columns'
import type { ProjectPart } from '../feature'
import { damaged } from '../format'
import { shortText } from '../inputs'
import { cached, type Project } from '../project'
import { itemsListedFor } from '../review/lists'
import type { Question } from '../review/question'
import { checkDeclaration, type Declaration, questionOf } from './declaration'

type About = 'pairs' | 'instances'

interface StoredQuestion {
  /** The kind of item under which its answers are kept. */
  kind: string
  declaration: Declaration
  /** Worked out from a file's ratings, so its wording was shown to no one. */
  isInferred?: boolean
}

interface QuestionSet {
  id: string
  number: number
  about: About
  questions: StoredQuestion[]
}

/** A question about pairs in one of its meanings, with the latest wording of that. */
export interface DeclaredQuestion extends StoredQuestion {
  name: string
  /** Counted from 1 among the questions of this name. */
  version: number
  /** Its name, with the version where a later one has replaced it. */
  title: Localized
  question: Question
  isAsked: boolean
}

const USUAL_PROMPT = { en: 'Do these mean the same?', ja: '2 つの文は同じ意味ですか？' }

const digestOf = (value: unknown) => hash('sha256', JSON.stringify(value))

/** All that bears on what an answer means. Keys do not. */
const meaningOf = ({ name, prompt, type, min, max, step, points, choices, showReference }: Declaration) =>
  digestOf([
    name,
    prompt === USUAL_PROMPT.ja ? USUAL_PROMPT.en : prompt,
    type,
    min,
    max,
    step,
    points,
    choices?.map((choice) => [choice.name, choice.description]),
    showReference,
  ])

/** Copies of a project that declare the same question therefore agree on its kind. */
const newKind = (declaration: Declaration) => `${declaration.name}@${meaningOf(declaration).slice(0, 8)}`

const USUAL_DECLARATION: Declaration = { name: 'same', prompt: USUAL_PROMPT.en, type: 'yes-no' }
const USUAL_QUESTION: StoredQuestion = { kind: newKind(USUAL_DECLARATION), declaration: USUAL_DECLARATION }

export const questionsRevision = (project: Project) => project.count('SELECT max(rowid) FROM question_sets')

/** Oldest first. Two copies may each write a list 3; the id then decides, the same everywhere. */
export const questionSets = cached(
  (project): QuestionSet[] =>
    project
      .all<Omit<QuestionSet, 'questions'> & { questions: string }>(
        'SELECT id, number, about, questions FROM question_sets ORDER BY number, id',
      )
      .map((set) => ({ ...set, questions: JSON.parse(set.questions) as StoredQuestion[] })),
  questionsRevision,
)

const listsAbout = (project: Project, about: About) =>
  questionSets(project).flatMap((set) => (set.about === about ? [set.questions] : []))

/** Every question that has been asked of pairs: those in force, in their order, and then the rest. */
export const declaredQuestions = cached((project): DeclaredQuestion[] => {
  const lists = listsAbout(project, 'pairs')
  const inForce = (lists.at(-1)?.length ? lists.at(-1)! : [USUAL_QUESTION]).map(({ kind }) => kind)
  const latest = [...new Map([USUAL_QUESTION, ...lists.flat()].map((each) => [each.kind, each])).values()]
  const all = latest.map((stored) => {
    const { name, prompt } = stored.declaration
    const namesakes = latest.filter(({ declaration }) => declaration.name === name)
    const version = namesakes.indexOf(stored) + 1
    const current = namesakes.find(({ kind }) => inForce.includes(kind)) ?? namesakes.at(-1)
    return {
      ...stored,
      name,
      version,
      title:
        stored === current
          ? { en: name, ja: name }
          : { en: `${name} (version ${version})`, ja: `${name} (第 ${version} 版)` },
      question: questionOf(
        stored.declaration,
        Object.values(USUAL_PROMPT).includes(prompt) ? USUAL_PROMPT : undefined,
      ),
      isAsked: inForce.includes(stored.kind),
    }
  })
  return [
    ...inForce.map((kind) => all.find((each) => each.kind === kind)!),
    ...all.filter(({ isAsked }) => !isAsked),
  ]
}, questionsRevision)

export const askedQuestions = (project: Project) =>
  declaredQuestions(project).filter(({ isAsked }) => isAsked)

/** False while the usual question is asked only because there is no other. */
export const hasDeclaredQuestions = (project: Project) => Boolean(listsAbout(project, 'pairs').at(-1)?.length)

/** The declaration of the instances' labels, if there is one. */
export const labelDeclaration = (project: Project) =>
  listsAbout(project, 'instances').at(-1)?.[0]?.declaration

export const isAnswered = (project: Project, { kind }: { kind: string }) =>
  project.get('SELECT 1 FROM answers WHERE kind = ?', kind) !== undefined

export const answeredQuestions = (project: Project) =>
  declaredQuestions(project).filter((declared) => isAnswered(project, declared))

/** The versions that a name or `NAME@VERSION` can mean: the one in force, then the newest. */
export function versionsNamed(questions: readonly DeclaredQuestion[], typed: string): DeclaredQuestion[] {
  const wanted = foldName(typed)
  return questions
    .filter(({ kind, name, version }) =>
      [kind, name, `${name}@${version}`].some((each) => foldName(each) === wanted),
    )
    .sort((a, b) => Number(b.isAsked) - Number(a.isAsked) || b.version - a.version)
}

export function noSuchQuestion(questions: readonly DeclaredQuestion[], typed: string): UserError {
  const names = [...new Set(questions.flatMap(({ name, isAsked }) => (isAsked ? name : [])))].join(', ')
  return new UserError(
    `no question is called ${typed} (${names})`,
    `${typed} という質問はありません (${names})`,
  )
}

/** The question whose answers are meant: the newest version that has any. With no name, the first question that has any. */
export function answeredQuestion(project: Project, typed?: string): DeclaredQuestion {
  const all = declaredQuestions(project)
  const versions = typed === undefined ? all : versionsNamed(all, typed)
  if (versions.length === 0) throw noSuchQuestion(all, typed!)
  return versions.find((each) => isAnswered(project, each)) ?? versions[0]!
}

export const questionField = shortText
  .optional()
  .describe('the question, or NAME@N for an earlier version of it (default: the first that has answers)')

/** Whether every answer to the earlier question can stand as an answer to the later. */
function takesAnswersOf(earlier: StoredQuestion, later: Declaration): boolean {
  const permitted = (declaration: Declaration) => {
    const { choices, options = [] } = questionOf(declaration)
    return [...choices, ...options].map(({ verdict }) => verdict)
  }
  const [before, after] = [permitted(earlier.declaration), permitted(later)]
  // The top of a scale from 1 to 4 is not the 4 of one that goes on to 5.
  const isResized = later.type === 'scale' && before.length !== after.length && !earlier.isInferred
  return earlier.declaration.type === later.type && !isResized && before.every((each) => after.includes(each))
}

/** What declaring these would do to each one's earlier answers. `sameMeaning` names those that are only reworded. */
export function planQuestions(
  project: Project,
  declarations: readonly Declaration[],
  sameMeaning: readonly string[] = [],
) {
  const history = [USUAL_QUESTION, ...listsAbout(project, 'pairs').flat()]
  return declarations.map((declaration) => {
    // The version that has the answers, so that a rewording can still be declared as one after it was saved.
    const versions = versionsNamed(declaredQuestions(project), declaration.name)
    const earlier = versions.find((each) => isAnswered(project, each)) ?? versions[0]
    const canKeep = earlier !== undefined && takesAnswersOf(earlier, declaration)
    const twin = history.findLast((each) => meaningOf(each.declaration) === meaningOf(declaration))
    const kept = canKeep && (earlier.isInferred || sameMeaning.includes(declaration.name)) ? earlier : twin
    const kind = kept?.kind ?? newKind(declaration)
    const isReplaced =
      earlier !== undefined &&
      earlier.kind !== kind &&
      !(twin && versions[0]?.isAsked && versions[0].kind === kind)
    return {
      kind,
      declaration,
      canKeep,
      /** The answers that would stay with the earlier version. */
      leftBehind: isReplaced ? project.count('SELECT count(*) FROM answers WHERE kind = ?', earlier.kind) : 0,
      isHandedOut: isReplaced && itemsListedFor(project, 'assignment', earlier.kind).length > 0,
    }
  })
}

export function addQuestionSets(project: Project, sets: readonly QuestionSet[]): void {
  project.transaction(() => {
    for (const { id, number, about, questions } of sets)
      project.run(
        'INSERT OR IGNORE INTO question_sets (id, number, about, questions) VALUES (?, ?, ?, ?)',
        id,
        number,
        about,
        JSON.stringify(questions),
      )
  })
}

function putInForce(project: Project, about: About, questions: StoredQuestion[]): void {
  if (digestOf(questions) === digestOf(listsAbout(project, about).at(-1) ?? [])) return
  const number = (questionSets(project).at(-1)?.number ?? 0) + 1
  addQuestionSets(project, [
    { id: digestOf([number, about, questions]).slice(0, 32), number, about, questions },
  ])
}

/** Replaces the questions about pairs, and gives what that did to their answers. */
export const declareQuestions = (
  project: Project,
  declarations: readonly Declaration[],
  sameMeaning?: readonly string[],
) =>
  project.transaction(() => {
    const plans = planQuestions(project, declarations, sameMeaning)
    putInForce(
      project,
      'pairs',
      plans.map(({ kind, declaration }) => ({ kind, declaration })),
    )
    return plans
  })

/** Without a declaration the labels are again those of the data. */
export const declareLabels = (project: Project, declaration?: Declaration) =>
  project.transaction(() =>
    putInForce(project, 'instances', declaration ? [{ kind: 'label', declaration }] : []),
  )

export const inferredQuestion = (declaration: Declaration): DeclaredQuestion => ({
  kind: newKind(declaration),
  declaration,
  isInferred: true,
  name: declaration.name,
  version: 1,
  title: { en: declaration.name, ja: declaration.name },
  question: questionOf(declaration),
  isAsked: true,
})

/** Asks these after the questions in force. */
export const addQuestions = (project: Project, added: readonly StoredQuestion[]) =>
  project.transaction(() => {
    const inForce = listsAbout(project, 'pairs').at(-1) ?? []
    putInForce(project, 'pairs', [
      ...inForce,
      ...added.map(({ kind, declaration, isInferred }) => ({ kind, declaration, isInferred })),
    ])
  })

const setSchema = z.object({
  id: z.string(),
  number: z.int().min(1),
  about: z.enum(['pairs', 'instances']),
  questions: z.array(
    z
      .object({ kind: z.string().max(100), declaration: z.unknown() })
      .refine(
        ({ declaration }) =>
          digestOf(checkDeclaration(declaration).declaration ?? null) === digestOf(declaration),
      ),
  ),
})

/** The other copy's lists that this one lacks. */
function missingSets(project: Project, other: Project): QuestionSet[] {
  const ours = new Set(questionSets(project).map(({ id }) => id))
  const missing = questionSets(other).filter(({ id }) => !ours.has(id))
  if (!setSchema.array().safeParse(missing).success) throw damaged()
  return missing
}

const questionsPart = {
  title: { en: 'lists of questions', ja: '質問の定義' },
  preview: (project, other) => ({ added: missingSets(project, other).length }),
  merge: (project, other) => addQuestionSets(project, missingSets(project, other)),
} satisfies ProjectPart

export default [questionsPart]
