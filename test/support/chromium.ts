import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))

/** The machine's own Chromium or Chrome, if it has one. */
export const chromiumPath = [process.env.MEKIKI_CHROMIUM ?? '', ...onPath, ...USUAL_PLACES].find(existsSync)

export const launchOptions = {
  executablePath: chromiumPath,
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
}
