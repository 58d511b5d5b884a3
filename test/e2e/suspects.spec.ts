import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { topicRows } from '../support/topics'
import { expect, expectAccessible, pressWhenReady, test } from './workbench'

const ROWS = [
  ...topicRows({ count: 150, domain: 'chat', wrong: 0.1 }),
  ...topicRows({ count: 60, domain: 'news', seed: 1, wrong: 0.1 }),
]
const KEYS = { food: '1', money: '2', sport: '3' }

async function correctShown(page) {
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  const [id] = /(chat|news)\d+/.exec(await page.getByRole('region', { name: 'Item to judge' }).innerText())
  await pressWhenReady(page, KEYS[ROWS.find((row) => row.id === id).truth])
}

test('counts the errors that are left, and checks the test labels on request', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('a.mekiki')
  mekikiJson(['instances', 'add', project, scratch.write('rows.jsonl', toJsonLines(ROWS))])
  mekikiJson(['instances', 'lock', project, '--size', '60'])
  mekikiJson(['instances', 'analyse', project])
  await open(project, 'review')
  const left = page.getByRole('group', { name: 'What is left to find' })
  await expect(left).toContainText(/probably remain: about \d+ .* The top \d+/)
  await correctShown(page)
  await expect(left).toContainText('1 wrong in 1 checked.')

  await page.getByRole('tab', { name: 'Target labels' }).click()
  await expect(page.getByText('There are no labels to check')).toBeVisible()
  await page.getByRole('tab', { name: 'Test labels' }).click()
  await page.getByRole('button', { name: 'Check the labels' }).click()
  await expect(page.getByRole('note')).toContainText('raises the score')
  await correctShown(page)
  await expect(left).toContainText('1 wrong in 1 checked.')
  await expect(page.getByRole('button', { name: 'Misleading' })).toBeHidden()
  await expectAccessible(page)
})
