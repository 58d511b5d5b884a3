import { readFileSync } from 'node:fs'
import { packageFile } from './package-files'

/** The built form of the source file `NAME.as.ts`. */
export const loadWasm = (name: string) =>
  new WebAssembly.Module(readFileSync(packageFile(`out/resources/${name}.wasm`)))
