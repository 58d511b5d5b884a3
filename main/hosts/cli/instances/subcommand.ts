import type { Command } from 'commander'
import { jsonOption } from '../options'

/** A subcommand that takes a project and `--json`. */
export const subcommand = (parent: Command, name: string, description: string) =>
  parent.command(name).description(description).argument('<project>').addOption(jsonOption())
