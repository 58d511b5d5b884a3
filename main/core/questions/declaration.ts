// A question as a user declares it, in a file or in the editor, and the question that it comes to.

import { z } from 'zod'
import { groupBy, range } from '../../engine/collections'
import { UNSURE } from '../../engine/log/derive'
import { parseNumber } from '../../engine/parse-number'
import { type Localized, UserError } from '../../engine/user-error'
import { ruleBroken } from '../../formats/broken-rule'
import { foldName } from '../../formats/table/columns'
import {
  aCorrection,
  aPreference,
  type Choice,
  NONE,
  oneChoice,
  type Question,
  severalChoices,
  yesOrNo,
} from '../review/question'

export const QUESTION_TYPES = ['yes-no', 'choice', 'choices', 'scale', 'preference', 'text', 'label'] as const

const TYPE_SPELLINGS: Record<Question['type'], RegExp> = {
  'yes-no': /^(yes(or)?no|bool(ean)?|binary)$/,
  choice: /^((one|single)?choice|single|radio|categorical)$/,
  choices: /^((several)?choices|several|multi(ple)?(choices?|select)?|checkbox(es)?)$/,
  scale: /^(scale|likert|rating|ordinal)$/,
  preference: /^(preference|ab|pairwise)$/,
  text: /^(text|correction|freetext)$/,
  label: /^labels?$/,
}

const MAX_QUESTIONS = 20
const MAX_POINTS = 101
const MAX_CHOICES = 500
/** Unsure, skip, back, undo and comment. */
const RESERVED_KEYS = ['u', 's', 'b', 'z', 'c']
const RESERVED_ANSWERS = [UNSURE, 'clear']

const words = (limit: number) =>
  z.preprocess(
    (typed) => (typeof typed === 'number' || typeof typed === 'boolean' ? String(typed) : typed),
    z.string().trim().normalize().max(limit),
  )
const number = z.preprocess(
  (typed) => (typeof typed === 'string' ? (parseNumber(typed) ?? typed) : typed),
  z.number(),
)

const choiceSchema = z.preprocess(
  (typed) => (typeof typed === 'object' ? typed : { name: typed }),
  z.strictObject({ name: words(1000), description: words(2000).optional(), key: words(10).optional() }),
)

const declarationSchema = z.strictObject({
  name: words(40),
  prompt: words(2000),
  type: z.preprocess((typed) => {
    const spelling = foldName(String(typed)).replace(/[^a-z]/g, '')
    return QUESTION_TYPES.find((type) => TYPE_SPELLINGS[type].test(spelling)) ?? typed
  }, z.enum(QUESTION_TYPES)),
  min: number.optional(),
  max: number.optional(),
  step: number.optional(),
  /** What each point of a scale means, by its number. */
  points: z.record(z.string(), words(2000)).optional(),
  choices: z.array(choiceSchema).optional(),
  showReference: z.boolean().optional(),
})

export type Declaration = z.output<typeof declarationSchema>

export function pointsOf({ min = 0, max = 0, step = 1 }: Declaration): string[] {
  const count = Math.min(MAX_POINTS + 1, Math.floor((max - min) / step + 1e-9) + 1)
  return range(Math.max(0, count)).map((place) => String(Number((min + place * step).toFixed(6))))
}

function scaleFault(declaration: Declaration): Localized | undefined {
  const { min, max, step = 1, points = {} } = declaration
  if (min === undefined || max === undefined)
    return { en: 'a scale needs min and max', ja: '尺度には min と max が必要です' }
  if (min >= max || step <= 0)
    return {
      en: 'min must be under max, and step over 0',
      ja: 'min は max より小さく、step は 0 より大きくしてください',
    }
  const numbers = pointsOf(declaration)
  if (numbers.length > MAX_POINTS)
    return { en: `a scale has up to ${MAX_POINTS} points`, ja: `尺度は ${MAX_POINTS} 段階までです` }
  if (Number(numbers.at(-1)) !== max)
    return {
      en: `steps of ${step} from ${min} do not reach ${max}`,
      ja: `${min} から ${step} 刻みでは ${max} になりません`,
    }
  const stray = Object.keys(points).find((point) => !numbers.includes(point))
  if (stray !== undefined)
    return {
      en: `${stray} is described, but is no point of the scale`,
      ja: `説明のある ${stray} は尺度にありません`,
    }
}

const repeatedIn = (texts: string[]) =>
  [...groupBy(texts, foldName).values()].find((same) => same.length > 1)?.[0]

function choicesFault({ type, choices = [] }: Declaration): Localized | undefined {
  const fewest = type === 'choices' ? 1 : 2
  if (choices.length < fewest || choices.length > MAX_CHOICES)
    return {
      en: `it needs from ${fewest} to ${MAX_CHOICES} choices`,
      ja: `選択肢は ${fewest} 個以上 ${MAX_CHOICES} 個以下にしてください`,
    }
  const names = choices.map(({ name }) => name)
  if (names.includes('')) return { en: 'a choice has no name', ja: '名前のない選択肢があります' }
  const twice = repeatedIn(names)
  if (twice) return { en: `the choice ${twice} is there twice`, ja: `選択肢 ${twice} が重複しています` }
  const reserved = { label: [], choices: [...RESERVED_ANSWERS, NONE] }[type as string] ?? RESERVED_ANSWERS
  const taken = names.find((name) => reserved.includes(foldName(name)))
  if (taken)
    return {
      en: `${taken} is always offered, so no choice can have that name`,
      ja: `${taken} は常に選べるため、選択肢の名前にはできません`,
    }
  if (type === 'choices' && names.some((name) => /[;|；]/.test(name)))
    return {
      en: 'a choice cannot hold ; or |, which separate them in a file',
      ja: '; と | はファイルでの区切りに使うため、選択肢には使えません',
    }
  const keys = choices.flatMap(({ key }) => key ?? [])
  const bad = keys.find((key) => !/^[a-z0-9]$/.test(key) || RESERVED_KEYS.includes(key)) ?? repeatedIn(keys)
  if (bad !== undefined) {
    return {
      en: `the key ${bad} cannot be used; give each choice its own digit or letter, other than ${RESERVED_KEYS.join(', ')}`,
      ja: `キー ${bad} は使えません。${RESERVED_KEYS.join(', ')} 以外の数字か英字を、重ならないように指定してください`,
    }
  }
}

const hasChoices = ({ type }: Declaration) => type === 'choice' || type === 'choices' || type === 'label'

function faultOf(declaration: Declaration): Localized | undefined {
  const { name, prompt, type } = declaration
  if (name === '' || /[@\p{Cc}]/u.test(name))
    return { en: 'it needs a name, without @', ja: '名前が必要です (@ は使えません)' }
  if (prompt === '') return { en: 'it has no prompt', ja: '質問文 (prompt) がありません' }
  const unused = [
    ...(type === 'scale' ? [] : ['min', 'max', 'step', 'points']),
    ...(hasChoices(declaration) ? [] : ['choices']),
  ]
  const stray = unused.find((field) => field in declaration)
  if (stray)
    return { en: `a ${type} question has no ${stray}`, ja: `${type} の質問に ${stray} は指定できません` }
  return type === 'scale'
    ? scaleFault(declaration)
    : hasChoices(declaration)
      ? choicesFault(declaration)
      : undefined
}

/** Other names that people give the fields, and a scale's descriptions as a list from its lowest point. */
function inUsualShape(typed: unknown): unknown {
  if (typeof typed !== 'object' || typed === null) return typed
  const filled = Object.entries(typed).filter(([, value]) => value !== null && value !== undefined)
  const { question, options, labels, descriptions, ...rest } = Object.fromEntries(filled)
  const shaped = { ...(question && { prompt: question }), ...rest }
  const listed: unknown = options ?? labels ?? descriptions
  const field = 'min' in rest || 'max' in rest ? 'points' : 'choices'
  if (listed) shaped[field] ??= listed
  if (Array.isArray(shaped.points))
    shaped.points = Object.fromEntries(
      shaped.points.map((text: unknown, place: number) => [
        Number(rest.min) + place * Number(rest.step ?? 1),
        text,
      ]),
    )
  return shaped
}

function shapeFault({ path, ...issue }: z.core.$ZodIssue): Localized {
  const field = path.join('.')
  if (issue.code === 'unrecognized_keys')
    return {
      en: `there is no field called ${issue.keys.join(', ')}`,
      ja: `${issue.keys.join(', ')} という項目はありません`,
    }
  if (field === '') return { en: 'it needs a name, a prompt and a type', ja: 'name、prompt、type が必要です' }
  const { en, ja } = ruleBroken({ path, ...issue })
  return { en: `${field} ${en}`, ja: `${field} ${ja}` }
}

/** Leaves out what says nothing, so that one meaning has one spelling. */
function tidied({ step, points = {}, choices, showReference, ...rest }: Declaration): Declaration {
  const described = Object.entries(points).filter(([, text]) => text !== '')
  return {
    ...rest,
    ...(step !== undefined && step !== 1 && { step }),
    ...(described.length > 0 && {
      points: Object.fromEntries(described.map(([point, text]) => [parseNumber(point) ?? point, text])),
    }),
    ...(choices && {
      choices: choices.map(({ name, description, key }) => ({
        name,
        ...(description && { description }),
        ...(key && { key: foldName(key) }),
      })),
    }),
    ...(showReference && { showReference }),
  }
}

/** The declaration, or what is wrong with it. */
export function checkDeclaration(
  typed: unknown,
): { declaration: Declaration; fault?: never } | { declaration?: never; fault: Localized } {
  const { data, error } = declarationSchema.safeParse(inUsualShape(typed), { reportInput: true })
  if (error) return { fault: shapeFault(error.issues[0]!) }
  const declaration = tidied(data)
  const fault = faultOf(declaration)
  return fault ? { fault } : { declaration }
}

export function checkedDeclarations(typed: readonly unknown[]): Declaration[] {
  if (typed.length > MAX_QUESTIONS)
    throw new UserError(`up to ${MAX_QUESTIONS} questions can be asked`, `質問は ${MAX_QUESTIONS} 個までです`)
  const declarations = typed.map((each, index) => {
    const { declaration, fault } = checkDeclaration(each)
    if (declaration) return declaration
    const { name } = Object(each) as { name?: unknown }
    const which = `${index + 1}${typeof name === 'string' && name ? ` (${name.slice(0, 40)})` : ''}`
    throw new UserError(`question ${which}: ${fault.en}`, `質問 ${which}: ${fault.ja}`)
  })
  const twice = repeatedIn(declarations.map(({ name }) => name))
  if (twice) throw new UserError(`two questions are called ${twice}`, `${twice} という質問が 2 つあります`)
  if (declarations.filter(({ type }) => type === 'label').length > 1)
    throw new UserError(
      'the labels of instances can be declared only once',
      '事例のラベルは 1 回だけ定義できます',
    )
  return declarations
}

const asWritten = (text: string): Localized => ({ en: text, ja: text })

/** Those with no key of their own take the free digits in order, and then the free letters. */
export function keyedChoices({ choices = [] }: Declaration): Choice[] {
  const taken = choices.map(
    ({ name, key }) =>
      key ?? (/^\d$/.test(name) && !choices.some((other) => other.key === name) ? name : undefined),
  )
  const free = '1234567890qwertyiopadfghjklxvm'.split('').filter((key) => !taken.includes(key))
  return choices.map(({ name, description }, place) => ({
    verdict: name,
    title: asWritten(name),
    description,
    key: taken[place] ?? free.shift() ?? '',
  }))
}

/** A point that is a digit has that key, and 10 has 0, or X if 0 is taken. Any other scale of up to ten points is keyed by place. */
function keysOfPoints(points: readonly string[]): string[] {
  const keyOfTen = points.includes('0') ? 'x' : '0'
  if (points.every((point) => /^(\d|10)$/.test(point)))
    return points.map((point) => (point === '10' ? keyOfTen : point))
  return points.map((_, place) => (points.length <= 10 ? String((place + 1) % 10) : ''))
}

function scalePoints(declaration: Declaration): Choice[] {
  const points = pointsOf(declaration)
  const keys = keysOfPoints(points)
  return points.map((point, place) => ({
    verdict: point,
    title: asWritten(point),
    description: declaration.points?.[point],
    key: keys[place],
  }))
}

export function questionOf(declaration: Declaration, prompt = asWritten(declaration.prompt)): Question {
  switch (declaration.type) {
    case 'yes-no':
      return yesOrNo(prompt)
    case 'choice':
    case 'label':
      return oneChoice(prompt, keyedChoices(declaration))
    case 'choices':
      return severalChoices(prompt, keyedChoices(declaration))
    case 'scale':
      return { type: 'scale', prompt, choices: scalePoints(declaration) }
    case 'preference':
      return aPreference(prompt)
    case 'text':
      return aCorrection(prompt)
  }
}
