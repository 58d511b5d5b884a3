import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

// Two folders up is the package root both from this source file and from the bundles in out/main.
// In the packaged app they are unpacked beside the archive, where threads and child processes can read them.
const root = new URL('../../', import.meta.url.replace('/app.asar/', '/app.asar.unpacked/'))

/** The path of a file that ships with Mekiki, such as `resources/demo/…` or `out/resources/…`. */
export const packageFile = (relativePath: string) => fileURLToPath(new URL(relativePath, root))

/** The built form of the source file `NAME.as.ts`. */
export const loadWasm = (name: string) =>
  new WebAssembly.Module(readFileSync(packageFile(`out/resources/${name}.wasm`)))
