import { afterAll } from 'vitest'
import { scratchFolder } from './scratch'

// Preferences and backups that tests make must not reach the user's own.
const home = scratchFolder()
process.env.MEKIKI_HOME = home.root
// Commands explain their figures in the system's language.
process.env.LC_ALL = 'C.UTF-8'
afterAll(home.remove)
