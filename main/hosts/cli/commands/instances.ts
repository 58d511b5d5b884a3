import type { Command } from 'commander'
import { addDataCommands } from '../instances/data'
import { addDecisionCommands } from '../instances/decisions'
import { addModelCommands } from '../instances/models'

export default function register(program: Command): void {
  const instances = program
    .command('instances')
    .description("add, clean, label, evaluate and export a project's training data")
  addDataCommands(instances)
  addDecisionCommands(instances)
  addModelCommands(instances)
}
