import { createReadStream, createWriteStream } from 'node:fs'
import { join, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { type ListedFile, listedFile, listFiles } from '../../../formats/corpus/list-files'
import type { SourceOptions } from '../../../formats/corpus/source'
import { withTemporaryFolder } from '../../../formats/temporary-files'
import { inputName } from '../../../formats/text/bytes'
import { namedEncoding } from '../../../formats/text/encoding'
import { importFiles } from '../import/importer'
import type { FileToRead } from '../import/read-file'

export interface ImportInput {
  project: string
  /** Files, folders or `-`. */
  paths: string[]
  options?: SourceOptions
  /** For single files, in place of `options`. */
  optionsByPath?: Record<string, SourceOptions>
}

/** A pipe is copied to a file first, because telling its format may take two readings. */
async function fileToRead(file: ListedFile, options: SourceOptions, copy: string): Promise<FileToRead> {
  if (file.stamp !== '') return { ...file, name: resolve(file.path), options }
  await pipeline(file.path === '-' ? process.stdin : createReadStream(file.path), createWriteStream(copy))
  return { ...listedFile(copy), stamp: '', name: inputName(file.path), options }
}

export default defineJob({
  name: 'corpus-import',
  title: { en: 'Adding text', ja: 'テキストの追加' },
  run: ({ project, paths, options = {}, optionsByPath = {} }: ImportInput, report) =>
    withTemporaryFolder(async (folder) => {
      // Before the project is opened, so that a mistyped name creates nothing.
      if (options.encoding) namedEncoding(options.encoding)
      const files: FileToRead[] = []
      for (const file of listFiles(paths)) {
        const own = Object.hasOwn(optionsByPath, file.path) ? optionsByPath[file.path]! : options
        files.push(await fileToRead(file, own, join(folder, String(files.length))))
      }
      return withProject(project, (open) => importFiles(open, files, report), { create: true })
    }),
})
