import { expect, expectAccessible, test } from './workbench'

test.use({ locale: 'ja-JP' })

const SCREENS = 20

async function expectSettled(page) {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/[ぁ-んァ-ヶ一-龠]/)
  await expect(page.getByRole('status', { name: '読み込み中' })).toHaveCount(0)
  await expect(page.getByRole('button', { name: 'もう一度試す' })).toHaveCount(0)
}

async function visitEveryScreen(page) {
  const links = page.getByRole('navigation').getByRole('link')
  await expect(links).toHaveCount(SCREENS)
  await expect(links.last()).toBeInViewport({ ratio: 1 })
  for (const link of await links.all()) {
    await test.step(await link.innerText(), async () => {
      await link.press('Enter')
      await expect(link).toHaveAttribute('aria-current', 'page')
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
  for (const name of ['保留', '同義', '残す', 'ラベルが誤り', '採用'])
    await expect(page.getByRole('textbox', { name, exact: true })).toHaveCount(1)
})
