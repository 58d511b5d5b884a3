import { readdirSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { sharedFile } from '../support/shared-data'

export const corpusFiles = () => readdirSync(sharedFile('corpus')).filter((file) => file.endsWith('.gz'))

export const sharedLines = (file: string) =>
  gunzipSync(readFileSync(sharedFile(file)))
    .toString()
    .trimEnd()
    .split('\n')

/** Every `step`th sentence of the public corpus. */
export const corpusLines = (step = 1) =>
  corpusFiles()
    .flatMap((file) => sharedLines(`corpus/${file}`))
    .filter((_, index) => index % step === 0)
