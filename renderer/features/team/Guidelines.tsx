import { Button, Group, Stack, Textarea } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { trpc } from '../../app/api'
import { formatCount, formatDate } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { useDraft } from '../../app/draft'
import { useState } from 'react'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { notify } from '../../app/notify'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'

const messages = defineMessages({
  en: {
    text: 'Guidelines',
    help: 'Shown beside every item and written into each annotator’s file. Each answer records the version in force.',
    placeholder: 'Answer yes if either phrase could replace the other in some ordinary sentence…',
    save: (number: number) => `Save as version ${number}`,
    saved: (number: number) => `Version ${number} is in force.`,
    history: 'Versions',
    version: 'Version',
    author: 'Written by',
    date: 'Date',
    answers: 'Answers under it',
    none: 'No version yet',
    discard: 'Replace your draft?',
    discardHelp: 'What you have typed is not saved, and this version would take its place.',
    replace: 'Replace',
  },
  ja: {
    text: 'ガイドライン',
    help: '各項目の横に表示され、判定者のファイルにも入ります。回答には、その時点で有効な版が記録されます。',
    placeholder: 'ふつうの文で互いに置き換えられるなら「同義」と答えます…',
    save: (number) => `第 ${number} 版として保存`,
    saved: (number) => `第 ${number} 版が有効になりました。`,
    history: '版の一覧',
    version: '版',
    author: '作成者',
    date: '日時',
    answers: 'この版での回答',
    none: 'まだ版がありません',
    discard: '下書きを置き換えますか？',
    discardHelp: '入力中の内容は保存されていません。この版の内容に置き換わります。',
    replace: '置き換える',
  },
})

export function Guidelines() {
  const t = useMessages(messages)
  const history = useQuery(trpc.team.guidelines.history.queryOptions())
  const latest = history.data?.[0]
  const [text, setText, discard] = useDraft('guidelines', latest?.text ?? '')
  const isUnsaved = text.trim() !== '' && !history.data?.some((version) => version.text === text.trim())
  const [replacement, setReplacement] = useState<string>()
  const write = useMutation(
    trpc.team.guidelines.write.mutationOptions({
      async onSuccess({ number }) {
        notify(t.saved(number))
        await history.refetch()
        discard()
      },
    }),
  )
  return (
    <Loaded query={history}>
      {(versions) => (
        <Stack>
          <Textarea
            label={t.text}
            description={t.help}
            placeholder={t.placeholder}
            rows={10}
            resize="vertical"
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Group>
            <Button
              disabled={['', latest?.text].includes(text.trim())}
              loading={write.isPending}
              onClick={() => write.mutate({ text })}
            >
              {t.save((latest?.number ?? 0) + 1)}
            </Button>
          </Group>
          <DataTable
            label={t.history}
            rows={versions}
            empty={t.none}
            onOpen={(version) => (isUnsaved ? setReplacement : setText)(version.text)}
            isSelected={(version) => version.text === text.trim()}
            columns={[
              { id: 'number', title: t.version, value: (row) => row.number },
              { id: 'author', title: t.author, value: (row) => row.author },
              { id: 'date', title: t.date, render: (row) => formatDate(row.createdAt) },
              { id: 'answers', title: t.answers, numeric: true, render: (row) => formatCount(row.answers) },
            ]}
          />
          {replacement !== undefined && (
            <ConfirmRemoval
              title={t.discard}
              action={t.replace}
              onRemove={() => {
                setText(replacement)
                setReplacement(undefined)
              }}
              onClose={() => setReplacement(undefined)}
            >
              {t.discardHelp}
            </ConfirmRemoval>
          )}
        </Stack>
      )}
    </Loaded>
  )
}
