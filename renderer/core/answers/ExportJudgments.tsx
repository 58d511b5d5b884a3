import { Checkbox, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { finishJob } from '../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { handler, notifySaved } from '../../app/notify'
import { ExportDialog, ExportRows } from '../../components/ExportDialog'
import { Loaded } from '../../components/Loaded'
import { chooseSavePath } from '../../files/choose'

const messages = defineMessages({
  en: {
    title: 'Export judgments',
    included: 'Included',
    includedHelp: 'One row for each person’s current answer.',
    answers: (title: string, count: number) => `${title}: ${counted(count, 'answer')}`,
    leftOut: (count: number, what: string) =>
      `Left out: ${formatCount(count)} ${what} that no one has judged.`,
  },
  ja: {
    title: '判定の書き出し',
    included: '含めるもの',
    includedHelp: '各判定者の現在の回答を、1 件 1 行で書き出します。',
    answers: (title, count) => `${title}: ${formatCount(count)} 件`,
    leftOut: (count, what) => `誰も判定していない${what} ${formatCount(count)} 件は含まれません。`,
  },
})

function ExportForm({ onDone }: { onDone: () => void }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const counts = useQuery(trpc.answers.counts.queryOptions()).data ?? []
  const unjudged = useQuery(trpc.answers.unjudged.queryOptions())
  const [chosen, choose] = useState<string[]>()
  const kinds = chosen ?? counts.map(({ kind }) => kind)
  const rows = counts.reduce((total, { kind, answers }) => total + (kinds.includes(kind) ? answers : 0), 0)

  const save = handler(async (format: string) => {
    onDone()
    const path = await chooseSavePath({ title: t.title, name: `judgments.${format}`, extensions: [format] })
    if (path) notifySaved((await finishJob(await api.answers.export.mutate({ file: path, kinds }))).path)
  })

  return (
    <Stack>
      <Checkbox.Group label={t.included} description={t.includedHelp} value={kinds} onChange={choose}>
        {counts.map(({ kind, title, answers }) => (
          <Checkbox key={kind} value={kind} mt="xs" label={t.answers(localize(title), answers)} />
        ))}
      </Checkbox.Group>
      <Loaded query={unjudged}>
        {(left) =>
          left.map(({ count, what }) => (
            <Text key={what.en} size="sm" c="dimmed">
              {t.leftOut(count, localize(what))}
            </Text>
          ))
        }
      </Loaded>
      <ExportRows count={rows} onSave={save} />
    </Stack>
  )
}

export function ExportJudgments() {
  const t = useMessages(messages)
  return <ExportDialog title={t.title}>{(close) => <ExportForm onDone={close} />}</ExportDialog>
}
