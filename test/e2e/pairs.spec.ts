import { compareText } from '../../main/engine/collections'
import { readFileSync } from 'node:fs'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const TABLE =
  'id,source,alpha,beta\n1,会議は来週に延期された。,会議は来週に延びた。,会議は来週に中止された。\n2,食後に薬を服用する。,食後に薬を飲む。,食後に薬を飲む。\n'

const answersIn = (project, file) => {
  mekikiJson(['judgments', 'export', project, file])
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

test('someone brings a table, declares questions in the editor and rates with one key each', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  await open(project, 'pairs')
  await page.getByRole('button', { name: 'Add pairs' }).click()
  await choosePath(page, scratch.write('outputs.csv', TABLE))
  await page.getByRole('button', { name: 'Add', exact: true }).click()
  await expect(page.getByRole('group', { name: 'Different outputs' })).toContainText('3')

  await page.getByRole('link', { name: 'Change the questions' }).click()
  await page.getByRole('button', { name: 'Start from' }).click()
  await page.getByRole('menuitem', { name: 'Meaning and fluency' }).click()
  const first = page.getByRole('region', { name: 'Question 1' })
  await first.getByRole('textbox', { name: 'To', exact: true }).fill('0')
  await expect(first.getByRole('alert')).toHaveText(/Min must be under max/)
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled()
  await first.getByRole('textbox', { name: 'To', exact: true }).fill('4')
  await first.getByRole('textbox', { name: 'What 4 means' }).fill('Everything')
  await expect(page.getByRole('button', { name: '4: Everything' })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Save' }).click()

  await page.getByRole('main').getByRole('link', { name: 'Rate pairs' }).click()
  await expect(page.getByRole('group', { name: 'Candidate' }).locator('mark').first()).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText(/alpha|beta/)
  await expectAccessible(page)
  for (const [done, key] of '4 1 3 2 4 1'.split(' ').entries()) {
    await expect(page.getByRole('status')).toHaveText(`${done} of 6 answered`)
    await pressWhenReady(page, key)
  }
  await expect(page.getByText('Nothing is left in this queue')).toBeVisible()
  expect(mekikiJson(['questions', 'list', project])).toMatchObject([{ answers: 3 }, { answers: 3 }])

  await page.getByRole('link', { name: 'Questions' }).click()
  await first.getByRole('textbox', { name: 'What the annotator is asked' }).fill('How much is kept?')
  await expect(first).toContainText('3 answers to this question will stay with its earlier version')
  await first.getByRole('checkbox', { name: /Only the wording/ }).check()
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('button', { name: 'Save' })).toBeHidden()
  expect(mekikiJson(['questions', 'list', project])).toMatchObject([
    { prompt: 'How much is kept?', answers: 3 },
    {},
  ])
})

test('several choices, a correction, a long scale and a preference are answered by keyboard', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  const questions = [
    { name: 'errors', prompt: 'Which errors?', type: 'choices', choices: ['omission', 'grammar', 'style'] },
    { name: 'fix', prompt: 'Correct it.', type: 'text' },
    { name: 'quality', prompt: 'How good?', type: 'scale', min: 0, max: 100 },
    { name: 'better', prompt: 'Which is better?', type: 'preference' },
  ]
  mekikiJson(['questions', 'set', project, '-'], JSON.stringify(questions))
  const rows = ['It was postponed.', 'It was cancelled.'].map((candidate) => ({
    source: 'It was put off.',
    candidate,
  }))
  mekikiJson(['pairs', 'add', project, '-'], toJsonLines(rows))
  await open(project, 'rate')
  const answer = async (prompt, ...keys) => {
    await expect(page.getByText(prompt)).toBeVisible()
    for (const key of keys) await pressWhenReady(page, key)
  }
  await answer('Which errors?', '3', '1', '2', '2', 'Enter')
  await answer('Correct it.', 'e')
  await page.getByRole('textbox', { name: 'Your correction' }).fill('It was delayed.')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await answer('How good?', '7', '5', 'Enter')
  await answer('Which errors?', 'Enter')
  await answer('Correct it.', 'n')
  await answer('How good?', '0', 'Enter')
  await answer('Which is better?', '2')
  await expect(page.getByText('Nothing is left in this queue')).toBeVisible()
  const given = answersIn(project, scratch.path('answers.jsonl')).map(
    ({ verdict, value }) => value ?? verdict,
  )
  expect(given.sort(compareText)).toEqual([
    '0',
    '75',
    'It was delayed.',
    'b',
    'none',
    'none',
    'omission; style',
  ])
})
