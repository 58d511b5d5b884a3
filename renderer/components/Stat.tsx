import { Anchor, Paper, Text } from '@mantine/core'
import type { ReactNode } from 'react'

interface Props {
  label: string
  value: string
  /** Under the value: its interval, or what it counts. */
  note?: ReactNode
  /** One sentence on what it means. */
  meaning?: string
  /** Opens the examples behind the number. */
  onOpen?: () => void
}

/** A headline figure. */
export function Stat({ label, value, note, meaning, onOpen }: Props) {
  return (
    <Paper withBorder px="md" py="sm" role="group" aria-label={label} className="figures">
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={26} fw={600} lh={1.3} component="div">
        <Figure onOpen={onOpen}>{value}</Figure>
      </Text>
      <Text size="xs" c="dimmed" component="div">
        {note}
        {meaning && <div>{meaning}</div>}
      </Text>
    </Paper>
  )
}

/** A number that opens its examples. */
export function Figure({ onOpen, children }: { onOpen?: () => void; children: ReactNode }) {
  if (!onOpen) return children
  return (
    <Anchor component="button" type="button" inherit onClick={onOpen}>
      {children}
    </Anchor>
  )
}
