import { statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, resolve } from 'node:path'
import { z } from 'zod'
import { listFolder } from '../../../formats/folders'
import { writeAtomically } from '../../../formats/temporary-files'
import { procedure, router } from '../trpc'

export const files = router({
  /** A browser's own file dialog never tells a path, so the workbench has one that asks here. */
  list: procedure
    .input(z.object({ folder: z.string().optional() }))
    .query(({ ctx, input }) =>
      listFolder(input.folder ?? (ctx.projectPath ? dirname(ctx.projectPath) : process.cwd())),
    ),

  locate: procedure.input(z.object({ folder: z.string(), name: z.string() })).query(({ input }) => {
    const path = resolve(input.folder, input.name.replace(/^~(?=[\\/]|$)/, homedir))
    const stats = statSync(path, { throwIfNoEntry: false })
    return { path, exists: stats !== undefined, isFolder: stats?.isDirectory() ?? false }
  }),

  /** Saves what a window made, such as a chart. */
  write: procedure
    .input(z.object({ path: z.string(), base64: z.base64() }))
    .mutation(({ input }) =>
      writeAtomically(input.path, (draft) => writeFileSync(draft, input.base64, 'base64')),
    ),
})
