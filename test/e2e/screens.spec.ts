import { expect, expectAccessible, test } from './workbench'

test.use({ locale: 'ja-JP' })

async function expectSettled(page) {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/[ぁ-んァ-ヶ一-龠]|Demo/)
  await expect(page.getByRole('status', { name: '読み込み中' })).toHaveCount(0)
  await expect(page.getByRole('button', { name: 'もう一度試す' })).toHaveCount(0)
}

/** The palette lists every screen, whichever jobs the project has. */
async function screensIn(page) {
  await page.getByRole('button', { name: 'コマンドを検索' }).click()
  await expect(page.getByRole('dialog').getByRole('button').first()).toBeVisible()
  const titles = await page.getByRole('dialog').getByRole('button', { name: /: / }).allInnerTexts()
  await page.keyboard.press('Escape')
  return titles
}

async function visitEveryScreen(page) {
  const titles = await screensIn(page)
  expect(titles.length).toBeGreaterThan(25)
  for (const title of titles) {
    await test.step(title, async () => {
      await page.getByRole('button', { name: 'コマンドを検索' }).click()
      await page.getByRole('dialog').getByRole('button', { name: title, exact: true }).click()
      const navigation = page.getByRole('navigation')
      await expect(navigation.locator('[aria-current=page]')).toHaveText(title.split(': ')[1])
      await expect(navigation.getByRole('link').last()).toBeInViewport({ ratio: 1 })
      await expectSettled(page)
      await expectAccessible(page)
      for (const tab of (await page.getByRole('tab').all()).slice(1)) {
        await tab.press('Enter')
        await expect(tab).toHaveAttribute('aria-selected', 'true')
        await expectSettled(page)
      }
    })
  }
}

test('every screen of an empty project and of the demo is accessible in Japanese, and its tabs open', async ({
  page,
  open,
  scratch,
}) => {
  test.slow()
  await open(scratch.path('empty.mekiki'))
  await visitEveryScreen(page)

  await open()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'デモを試す' }).click()
  await visitEveryScreen(page)
})

test('the keys of every screen can be moved before any screen has been opened', async ({ page, open }) => {
  await open()
  await page.getByRole('button', { name: '設定とキー操作' }).click()
  for (const name of ['保留', '同義', 'ラベルが誤り', '採用'])
    await expect(page.getByRole('textbox', { name, exact: true })).toHaveCount(1)
  await expect(
    page.getByRole('group', { name: '訓練データ' }).getByRole('textbox', { name: '残す' }),
  ).toHaveValue('K')
})
