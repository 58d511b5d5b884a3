// Visits every screen and tab that the page offers, and works every table on them, so no list can go stale.
import { timeSettling } from './page-timing'

const SEARCHES = ['の', '影響']

type Timed = { action: string; seconds: number }

async function* workTables(page): AsyncGenerator<Timed> {
  const main = page.getByRole('main')
  const timed = async (action: string, act: () => Promise<unknown>) => ({
    action,
    seconds: await timeSettling(page, act),
  })
  for (const header of await main.locator('thead th button').all()) {
    yield await timed(`sort by ${(await header.innerText()).trim()}`, () => header.click())
  }
  // The last first, as a turn of one table's page may change what a later one shows.
  for (const pages of (await main.locator('.mantine-Pagination-root').all()).reverse()) {
    yield await timed('last page', () => pages.getByRole('button').nth(-2).click())
  }
  for (const box of await main.getByRole('searchbox').all()) {
    for (const text of [...SEARCHES, '']) yield await timed(`search “${text}”`, () => box.fill(text))
  }
  for (const filter of await main.locator('[data-filters] input[role=combobox]').all()) {
    const name = await filter.evaluate((input) => input.ariaLabel ?? input.labels[0].innerText)
    for (const place of [-1, 0]) {
      await filter.click()
      yield await timed(`filter by ${name}`, () => page.getByRole('option').nth(place).click())
    }
  }
}

async function* visit(page, work: string, control) {
  yield { work, mekiki: { seconds: await timeSettling(page, () => control.click()) } }
  const actions: Timed[] = []
  for await (const action of workTables(page)) actions.push(action)
  const [slowest] = actions.toSorted((a, b) => b.seconds - a.seconds)
  if (slowest)
    yield {
      work: `${work}: slowest of ${actions.length} on its tables`,
      mekiki: slowest,
      note: slowest.action,
    }
}

/** Each screen's and tab's first visit, and the slowest sort, search, filter or turn of the page there. */
export async function* walkScreens(page) {
  const sidebar = page.getByRole('navigation')
  const links = () =>
    sidebar.getByRole('link').evaluateAll((all) => all.map((link) => link.getAttribute('href')))
  // The window opens on Home. Going to a job's first screen unfolds the links to its others.
  const visited = new Set(
    await sidebar
      .locator('[aria-current=page]')
      .evaluateAll((all) => all.map((link) => link.getAttribute('href'))),
  )
  const isNew = (href) => !visited.has(href)
  for (let next; (next = (await links()).find(isNew));) {
    visited.add(next)
    const link = sidebar.locator(`a[href="${next}"]`)
    const screen = await link.innerText()
    yield* visit(page, `screen ${screen}`, link)
    const current = await sidebar.locator('[aria-current=page]').innerText()
    for (const tab of (await page.getByRole('tab').all()).slice(1)) {
      yield* visit(page, `tab ${current} › ${await tab.innerText()}`, tab)
    }
  }
}
