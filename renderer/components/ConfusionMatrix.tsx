import { Table, UnstyledButton } from '@mantine/core'
import { formatCount } from '../app/format'

interface Props {
  label: string
  /** What the rows are, then the columns: "People", "Engine". */
  axes: [rows: string, columns: string]
  classes: readonly string[]
  /** The columns' names, where they are not the classes'. */
  columns?: readonly string[]
  /** counts[row][column], in the order of `classes`. */
  counts: readonly (readonly number[])[]
  onOpen?: (row: number, column: number) => void
}

export function ConfusionMatrix({ label, axes, classes, columns = classes, counts, onOpen }: Props) {
  const largest = Math.max(1, ...counts.flat())
  const shade = (row: number, column: number, count: number) => {
    const color = `var(--mantine-color-${row === column ? 'teal' : 'red'}-6)`
    return count === 0
      ? undefined
      : `color-mix(in srgb, ${color} ${8 + (32 * count) / largest}%, transparent)`
  }
  return (
    <div style={{ overflow: 'auto' }}>
      <Table aria-label={label} withColumnBorders withTableBorder ta="center">
        <Table.Thead>
          <Table.Tr>
            <Table.Th fz="xs" fw={400} c="dimmed">{`${axes[0]} ↓　${axes[1]} →`}</Table.Th>
            {columns.map((name) => (
              <Table.Th key={name} ta="center">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {classes.map((name, row) => (
            <Table.Tr key={name}>
              <Table.Th scope="row">{name}</Table.Th>
              {counts[row]!.map((count, column) => (
                <Table.Td key={classes[column]} p={0} bg={shade(row, column, count)}>
                  <UnstyledButton
                    w="100%"
                    p="sm"
                    ta="center"
                    c="bright"
                    fw={600}
                    disabled={!onOpen}
                    aria-label={`${axes[0]} ${name}, ${axes[1]} ${columns[column]}: ${count}`}
                    onClick={() => onOpen?.(row, column)}
                  >
                    {formatCount(count)}
                  </UnstyledButton>
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  )
}
