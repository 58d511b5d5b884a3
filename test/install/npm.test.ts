import { execFileSync } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { scratch } from '../support/vitest'
import { expectEachJobToWork } from './jobs'

/** As a user's shell would have it, without what `npm run` adds. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_|global_)?prefix|package|lifecycle)|^NODE_ENV$/.test(name),
  ),
)
const npm = (args: string[], cwd?: string) =>
  execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })

async function expectInstallToWork(source: string, folder) {
  npm(['install', '--global', '--prefix', folder.path('prefix'), source], folder.root)
  const entry = realpathSync(folder.path('prefix/bin/mekiki'))
  await expectEachJobToWork(entry, folder)
  expect(existsSync(createRequire(entry).resolve('electron/install.js'))).toBe(true)

  const script =
    "import { paraphrase } from 'mekiki'; console.log(paraphrase('資料の確認を行った。')[0].text)"
  const printed = execFileSync(process.execPath, [folder.write('prefix/lib/use.mjs', script)], {
    encoding: 'utf8',
  })
  expect(printed).toBe('資料を確認した。\n')
}

test('a global install from a packed tarball does each job', async () => {
  const folder = scratch()
  const tarball = npm(['pack', '--ignore-scripts', '--pack-destination', folder.root])
    .trim()
    .split('\n')
    .at(-1)
  await expectInstallToWork(folder.path(tarball), folder)
})

test('a global install from a git URL does each job', async () => {
  await expectInstallToWork(`git+${pathToFileURL(process.cwd()).href}`, scratch())
})
