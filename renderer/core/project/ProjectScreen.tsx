import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../app/api'
import { commands, commandTitles } from '../../app/commands'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { Backups } from './Backups'

const messages = defineMessages({
  en: { title: 'File and backups', backUp: 'Back up now' },
  ja: { title: 'ファイルとバックアップ', backUp: '今すぐバックアップ' },
})

export default function ProjectScreen() {
  const t = useMessages(messages)
  const titles = useMessages(commandTitles)
  const summary = useQuery(trpc.projects.summary.queryOptions())
  const backUp = useJob(api.projects.copy.mutate)
  return (
    <Page
      title={t.title}
      description={summary.data?.path}
      actions={<Button onClick={commands['save-copy']}>{titles['save-copy']}</Button>}
    >
      <Loaded query={summary}>
        {({ path, id, assignee }) => (
          <Backups
            path={path}
            id={id}
            assignee={assignee}
            actions={
              <Button
                size="xs"
                variant="default"
                loading={backUp.isPending}
                onClick={() => backUp.mutate({})}
              >
                {t.backUp}
              </Button>
            }
          />
        )}
      </Loaded>
    </Page>
  )
}
