import { Paper, Text, Title } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../app/api'
import { useMessages } from '../../app/language'

/** The guidelines in force, beside the item being judged. */
export function GuidelinesPanel() {
  const { data: guideline } = useQuery(trpc.team.guidelines.inForce.queryOptions())
  const title = useMessages({
    en: `Guidelines, version ${guideline?.number}`,
    ja: `ガイドライン 第 ${guideline?.number} 版`,
  })
  if (!guideline) return null
  return (
    <Paper
      withBorder
      component="aside"
      aria-label={title}
      tabIndex={0}
      w={250}
      flex="none"
      p="sm"
      mt={34}
      mah="calc(100vh - 150px)"
      style={{ overflow: 'auto' }}
    >
      <Title order={2} size="h6" mb={4}>
        {title}
      </Title>
      <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {guideline.text}
      </Text>
    </Paper>
  )
}
