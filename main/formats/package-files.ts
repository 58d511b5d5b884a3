import { fileURLToPath } from 'node:url'

// Two folders up is the package root both from this source file and from the bundles in out/main.
const root = new URL('../../', import.meta.url.toString())

/** The path of a file that ships with Mekiki, such as `resources/demo/…` or `out/resources/…`. */
export const packageFile = (relativePath: string) => fileURLToPath(new URL(relativePath, root))
