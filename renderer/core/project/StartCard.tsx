import { SimpleGrid, Text, UnstyledButton } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import type { WorkflowName } from '../../../main/hosts/api/types'
import { useLocalize } from '../../app/language'
import { WORKFLOWS } from '../../app/workflows'

export function StartCard(props: {
  icon: Icon
  title: string
  help: string
  onClick: () => void
  disabled?: boolean
}) {
  return (
    <UnstyledButton className="start" onClick={props.onClick} disabled={props.disabled}>
      <props.icon size={26} stroke={1.5} color="var(--mantine-color-anchor)" />
      <Text fw={600} span className="help">
        {props.title}
      </Text>
      <Text size="sm" c="dimmed" span className="help">
        {props.help}
      </Text>
    </UnstyledButton>
  )
}

/** A card for each of these jobs. */
export function WorkflowCards({
  names,
  onChoose,
}: {
  names: WorkflowName[]
  onChoose: (name: WorkflowName) => void
}) {
  const localize = useLocalize()
  return (
    <SimpleGrid cols={2} spacing="sm">
      {names.map((name) => {
        const { icon, wish, help } = WORKFLOWS[name]
        return (
          <StartCard
            key={name}
            icon={icon}
            title={localize(wish)}
            help={localize(help)}
            onClick={() => onChoose(name)}
          />
        )
      })}
    </SimpleGrid>
  )
}
