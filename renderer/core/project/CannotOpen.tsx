import { Button, Container } from '@mantine/core'
import { commands } from '../../app/commands'
import { useMessages } from '../../app/language'
import { ErrorAlert } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { Backups } from './Backups'

const messages = {
  en: {
    title: 'This project cannot be opened',
    unchanged: 'The file has not been changed.',
    back: 'Back to the start',
  },
  ja: {
    title: 'プロジェクトを開けません',
    unchanged: 'ファイルには手を加えていません。',
    back: 'スタート画面に戻る',
  },
}

export function CannotOpen({ path, error }: { path: string; error: unknown }) {
  const t = useMessages(messages)
  return (
    <Container component="main" size="md" py={64}>
      <Page
        title={t.title}
        description={t.unchanged}
        actions={<Button onClick={commands.close}>{t.back}</Button>}
      >
        <ErrorAlert error={error} onRetry={() => location.reload()} />
        <Backups path={path} />
      </Page>
    </Container>
  )
}
