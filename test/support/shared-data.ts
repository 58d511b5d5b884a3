import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

const folder = resolve(process.env.MEKIKI_DATA ?? '../shared/data')

/** Tests that need the public data sets use `test.skipIf(!hasSharedData)`. */
export const hasSharedData = existsSync(folder)
export const sharedFile = (relativePath: string) => resolve(folder, relativePath)
