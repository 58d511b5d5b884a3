import { Alert, Button, Center, Loader, Text } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useMessages } from '../app/language'
import { wordsOf } from '../app/notify'

export function Loading() {
  const label = useMessages({ en: 'Loading', ja: '読み込み中' })
  return (
    <Center p="xl" role="status" aria-label={label}>
      <Loader size="sm" />
    </Center>
  )
}

export function ErrorAlert({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const message = useMessages(wordsOf(error))
  const retry = useMessages({ en: 'Try again', ja: 'もう一度試す' })
  return (
    <Alert color="red" icon={<IconAlertTriangle />}>
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {message}
      </Text>
      {onRetry && (
        <Button size="xs" variant="default" mt="xs" onClick={onRetry}>
          {retry}
        </Button>
      )}
    </Alert>
  )
}

interface Query<Data> {
  data: Data | undefined
  error: unknown
  refetch: () => unknown
}

/** Shows a query's loading and error states, and its data through `children`. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>
  children: (data: Data) => ReactNode
}) {
  if (query.error) return <ErrorAlert error={query.error} onRetry={() => void query.refetch()} />
  return query.data === undefined ? <Loading /> : children(query.data)
}
