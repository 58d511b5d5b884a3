import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs'

/** "MEKI", in the file's header. */
export const APPLICATION_ID = 0x4d454b49
const APPLICATION_ID_OFFSET = 68

/** Whether the path is a project, under whatever name, or a file that SQLite keeps beside one. */
export function isPartOfProject(path: string): boolean {
  const file = path.replace(/-(wal|shm|journal)$/, '')
  if (!existsSync(file) || !statSync(file).isFile()) return false
  const [descriptor, id] = [openSync(file, 'r'), Buffer.alloc(4)]
  readSync(descriptor, id, 0, id.length, APPLICATION_ID_OFFSET)
  closeSync(descriptor)
  return id.readUInt32BE() === APPLICATION_ID
}
