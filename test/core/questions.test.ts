import { expect, test } from 'vitest'
import { checkDeclaration, questionOf } from '../../main/core/questions/declaration'
import { answeredQuestion, labelDeclaration } from '../../main/core/questions/history'
import { TEMPLATE_NAMES, templateNamed } from '../../main/core/questions/templates'
import { MEANING, pairProject, PAIRS } from '../support/pairs'
import { readProject } from '../support/project'

const versions = async (study) =>
  (await study.questions()).map(({ name, version, isAsked, answers }) => [name, version, isAsked, answers])

async function answeredStudy() {
  const study = pairProject()
  await study.add(PAIRS)
  await study.declare([MEANING])
  await study.answer([{ id: '1-alpha', answer: 4, annotator: 'A' }])
  return study
}

test('with none declared, the question is whether the two mean the same', async () => {
  const study = pairProject()
  await study.add(PAIRS)
  expect(await study.questions()).toMatchObject([
    { question: { type: 'yes-no', prompt: { en: 'Do these mean the same?' } } },
  ])
})

test('YAML as people write it declares the same as JSON', async () => {
  const [yaml, json] = [pairProject(), pairProject()]
  await yaml.declare(
    'questions:\r\n- name: meaning\r\n  question: How much is kept?\r\n  type: Likert\r\n  min: "1"\r\n  max: 2\r\n  labels: [none, all]\r\n',
  )
  await json.declare([{ ...MEANING, max: 2, points: { 1: 'none', 2: 'all' } }])
  expect(await yaml.questions()).toEqual(await json.questions())
})

test.each([
  [[{ ...MEANING, max: undefined }], /question 1 \(meaning\): a scale needs min and max/],
  [[{ ...MEANING, max: 1e9 }], /up to 101 points/],
  [[{ ...MEANING, points: { 5: 'beyond' } }], /5 is described/],
  [[{ ...MEANING, type: 'slider' }], /type must be one of yes-no/],
  [[{ ...MEANING, maks: 4 }], /no field called maks/],
  [[MEANING, { ...MEANING, name: 'Meaning' }], /two questions are called meaning/],
  [[{ name: 'a', prompt: '?', type: 'choice', choices: ['x', 'Unsure'] }], /Unsure is always offered/],
  [
    [{ name: 'a', prompt: '?', type: 'choice', choices: ['x', { name: 'y', key: 'z' }] }],
    /the key z cannot be used/,
  ],
  ['- name: a\n  prompt: [\n', /yaml:\d: it is not JSON or YAML/],
  ['', /it holds no question/],
])('a faulty declaration is refused with its cause', async (questions, message) => {
  await expect(pairProject().declare(questions)).rejects.toThrow(message)
})

test.each([{ max: 5 }, { prompt: 'How much is lost?' }, { points: { 1: 'best' } }])(
  'earlier answers stay with the question that they answered: %o',
  async (change) => {
    const study = await answeredStudy()
    expect((await study.declare([{ ...MEANING, ...change }])).replaced).toHaveLength(1)
    expect(await versions(study)).toEqual([
      ['meaning', 2, true, 0],
      ['meaning', 1, false, 1],
    ])
    const versionRead = (name) =>
      readProject(study.project, (project) => answeredQuestion(project, name).version)
    expect(await versionRead('meaning')).toBe(1)
    await study.answer([{ id: '1-alpha', question: 'meaning', answer: 2, annotator: 'A' }])
    expect([await versionRead('meaning'), await versionRead('meaning@1')]).toEqual([2, 1])
    await study.declare([MEANING])
    expect(await versions(study)).toEqual([
      ['meaning', 1, true, 1],
      ['meaning', 2, false, 1],
    ])
  },
)

test('a rewording keeps its answers if it is declared as one, even afterwards, but a longer scale never does', async () => {
  const study = await answeredStudy()
  const reworded = { ...MEANING, prompt: 'How much of it is kept?' }
  await study.declare([reworded])
  await study.declare([reworded], { sameMeaning: true })
  await study.declare([reworded])
  expect(await study.questions()).toMatchObject([{ answers: 1, declaration: reworded }])
  await study.declare([{ ...reworded, max: 5 }], { sameMeaning: true })
  expect(await study.questions()).toMatchObject([{ answers: 0 }, { answers: 1 }])
})

test('labels and questions are declared apart', async () => {
  const study = await answeredStudy()
  await study.declare([{ name: 'label', prompt: '?', type: 'label', choices: ['good', 'bad'] }])
  expect(await versions(study)).toEqual([['meaning', 1, true, 1]])
  await study.declare([{ ...MEANING, name: 'other' }])
  expect((await readProject(study.project, labelDeclaration)).choices).toHaveLength(2)
})

test.each([
  [{ type: 'scale', min: 0, max: 5 }, '012345'],
  [{ type: 'scale', min: 1, max: 10 }, '1234567890'],
  [{ type: 'scale', min: 0, max: 10 }, '0123456789x'],
  [{ type: 'scale', min: 0, max: 10, step: 5 }, '05x'],
  [{ type: 'scale', min: -2, max: 2 }, '12345'],
  [{ type: 'scale', min: 0, max: 100 }, ''],
  [{ type: 'choice', choices: ['a', { name: 'b', key: '1' }, '2', 'c'] }, '3124'],
])('each choice has a key of its own: %o', (fields, keys) => {
  const { declaration } = checkDeclaration({ name: 'q', prompt: '?', ...fields })
  expect(
    questionOf(declaration)
      .choices.map(({ key }) => key)
      .join(''),
  ).toBe(keys)
})

test.each(TEMPLATE_NAMES)('the template %s is sound in both languages', (name) => {
  for (const question of ['en', 'ja'].flatMap((language) => templateNamed(name, language).questions))
    expect(checkDeclaration(question)).toEqual({ declaration: question })
})
