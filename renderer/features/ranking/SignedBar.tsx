import { Box } from '@mantine/core'

/** For the class and against it: the first two chart colours, without loading the chart library. */
const COLORS = { for: '#4c6ef5', against: '#f08c00' }

/** A bar that runs right from the middle for a positive value, and left for a negative one. */
export function SignedBar({ value, largest }: { value: number; largest: number }) {
  const width = `${largest > 0 ? (50 * Math.abs(value)) / largest : 0}%`
  const side = value >= 0 ? { left: '50%', bg: COLORS.for } : { right: '50%', bg: COLORS.against }
  return (
    <Box pos="relative" h={12} miw={48} aria-hidden>
      <Box pos="absolute" h="100%" w={width} bdrs={2} {...side} />
      <Box pos="absolute" left="50%" top={-3} h={18} w={1} bg="var(--mantine-color-dimmed)" />
    </Box>
  )
}
