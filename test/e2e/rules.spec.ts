import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { expect, expectAccessible, pressWhenReady, test } from './workbench'

const CORPUS = [
  '警察が調査を行った。',
  '警察が事故を調査した。',
  '映画が感動を与えた。',
  '観客を感動させた。',
]

function projectIn(scratch, answers = []) {
  const project = scratch.path('study.mekiki')
  mekikiJson(['corpus', 'add', project, scratch.write('corpus.txt', CORPUS.join('\n'))])
  const rows = answers.map((n) => ({ n, c: 'を', v: '行う', form: 'する', verdict: 'yes' }))
  if (rows.length > 0) mekikiJson(['judgments', 'add', project, '-', '--annotator', 'A'], toJsonLines(rows))
  return project
}

test('a new pattern gets forms and a rule, and the judge uses them', async ({ page, open, scratch }) => {
  const project = projectIn(scratch)
  await open(project, 'rules')
  await expect(page.getByRole('cell', { name: 'を与える', exact: true })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('textbox', { name: 'New pattern' }).fill('を放つ')
  await page.keyboard.press('Enter')

  const editor = page.getByRole('dialog', { name: 'を放つ' })
  const enter = async (scope, label, text) => {
    await scope.getByLabel(label, { exact: true }).first().fill(text)
    await page.keyboard.press('Enter')
    await page.keyboard.press('Tab')
  }
  await enter(editor, 'Forms, best first', 'する')
  await editor.getByRole('button', { name: 'Add a rule' }).click()
  await enter(editor.getByRole('group', { name: 'Rule 1' }), 'Nouns', '香り')
  await editor.getByRole('button', { name: 'Save' }).click()
  await editor.getByRole('textbox', { name: 'Try a noun' }).fill('攻撃')
  await expect(editor.getByRole('row').first()).toContainText('攻撃するsynonymous92%')
  await expectAccessible(page)
  const asked = toJsonLines([{ n: '香り', c: 'を', v: '放つ', form: 'する' }])
  expect(mekikiJson(['judge', '-', '--project', project], asked)[0].synonymous).toBe(false)
})

test('nouns, forms and the type of induced rules can be edited', async ({ page, open, scratch }) => {
  const project = projectIn(scratch, ['検討'])
  await open(project, 'induced')
  await page.getByRole('combobox', { name: 'Type of を行う' }).selectOption('Any')
  await expect(page.getByRole('group', { name: 'Any patterns' })).toContainText('1')
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Rules', exact: true }).click()
  await page.getByRole('tab', { name: 'Nouns' }).click()
  await page.getByRole('button', { name: 'Add a noun' }).click()
  await page.getByRole('textbox', { name: 'Noun', exact: true }).fill('ググり')
  await page.getByRole('textbox', { name: 'Verb' }).fill('ググる')
  await page.keyboard.press('Enter')
  await page.getByRole('searchbox').fill('ググ')
  await expect(page.getByRole('row', { name: /ググり ググる/ })).toContainText('Added')
  await expectAccessible(page)

  await page.getByRole('tab', { name: 'Forms' }).click()
  await page.getByRole('textbox', { name: 'New form' }).fill('してみる')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('cell', { name: '誘ってみる' })).toBeVisible()
  await expectAccessible(page)
})

test('a test sample is drawn and judged, and each figure of the comparison opens its items', async ({
  page,
  open,
  scratch,
}) => {
  const project = projectIn(scratch, ['検討'])
  await open(project, 'judge')
  await page.getByRole('button', { name: 'Draw a sample' }).click()
  await expect(page.getByText('2 questions on 2 candidates of 2 patterns')).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Draw', exact: true }).dblclick()
  for (const done of [0, 1]) {
    await expect(page.getByText(`${done} of 2`)).toBeVisible()
    await pressWhenReady(page, 'y')
  }
  await expect(page.getByText('2 of 2')).toBeVisible()
  expect(mekikiJson(['sample', 'list', project])).toHaveLength(1)

  await page.goto(`${page.url().split('#')[0]}#judges`)
  await page.getByRole('button', { name: 'Compute' }).click()
  await page
    .getByRole('row', { name: /Induced rules/ })
    .getByRole('button', { name: '2', exact: true })
    .click()
  await expect(page.getByRole('dialog')).toContainText('感動を与える → 感動させる')
  await page.keyboard.press('Escape')
  await expectAccessible(page)

  await page.getByRole('tab', { name: 'Learning curve' }).click()
  await page.getByRole('button', { name: 'Compute' }).click()
  await expect(page.getByRole('img', { name: 'Learning curve' })).toBeVisible()
  await expectAccessible(page)
})

test('an unsaved pattern and Try’s text outlast Back and a reload', async ({ page, open, scratch }) => {
  await open(projectIn(scratch), 'try')
  await page.getByRole('textbox', { name: 'Text' }).fill('調査を行った。')
  await page.getByRole('link', { name: 'Rules', exact: true }).click()
  const edit = () => page.getByRole('cell', { name: 'を行う', exact: true }).click()
  await edit()
  await page.getByRole('dialog').getByLabel('Forms, best first').first().fill('してみる、しておく')
  await page.goBack()
  await page.reload()
  await edit()
  await expect(page.getByRole('dialog').getByText('しておく', { exact: true })).toBeVisible()
  await page.getByRole('button', { name: 'Discard changes' }).click()
  await edit()
  await expect(page.getByRole('dialog').getByText('しておく', { exact: true })).toBeHidden()
  await page.keyboard.press('Escape')
  await page.getByRole('link', { name: 'Rewrite a text' }).click()
  await expect(page.getByRole('textbox', { name: 'Text' })).toHaveValue('調査を行った。')
})

test('adding a listed noun offers to edit it, and an edited noun can be restored', async ({
  page,
  open,
  scratch,
}) => {
  await open(projectIn(scratch), 'rules?tab=nouns')
  await page.getByRole('button', { name: 'Add a noun' }).click()
  await page.getByRole('textbox', { name: 'Noun', exact: true }).fill('調査')
  const verb = page.getByRole('textbox', { name: 'Verb' })
  await verb.fill('調べる')
  await verb.press('Enter')
  await expect(page.getByText('調査 is already listed, with the verb 調査する.')).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Edit 調査' }).click()
  await verb.fill('調べる')
  await verb.press('Enter')
  await page.getByRole('row', { name: /^調査 調べる/ }).click()
  await page.getByRole('button', { name: 'Restore as shipped' }).click()
  await expect(page.getByRole('row', { name: /^調査 調査する/ })).toBeVisible()
})
