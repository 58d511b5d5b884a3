import { type Command, Option } from 'commander'

export const kindOption = () =>
  new Option(
    '--kind <name>',
    'the kind of item, such as paraphrase, instance or label (default: the one in use)',
  )

export const addScopeOptions = (command: Command) =>
  command.addOption(kindOption()).option('--sample <name>', 'only the items of this sample')

export const goldOption = () => new Option('--gold <name>', 'the gold version (default: the newest)')
