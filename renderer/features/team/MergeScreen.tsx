import { Button } from '@mantine/core'
import { IconGitMerge } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { handler, notify } from '../../app/notify'
import { useSummary } from '../../app/summary'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page, Panel } from '../../components/Page'
import { chooseFiles } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { CheckResults } from './CheckResults'
import { Conflicts } from './Conflicts'
import { MergePreview } from './MergePreview'
import { Owed } from './Owed'

const messages = defineMessages({
  en: {
    title: 'Merge',
    description:
      'Drop or choose returned files: in any order, half done, or again. An older copy never overrides a newer answer.',
    choose: 'Choose files',
    preview: 'What would change',
    previewHelp: 'Nothing is changed until you merge, and a backup is made first.',
    nothing: 'This project already has everything that these files can give.',
    merge: 'Merge',
    cancel: 'Cancel',
    merged: (count: number) => `Merged ${counted(count, 'judgment')}.`,
    owed: 'Who still owes what',
    agreement: 'See the agreement',
    empty: 'No files are out',
    emptyHelp:
      'Files made on the Assign screen come back here. So do whole copies of this project, and parts of a corpus imported elsewhere.',
  },
  ja: {
    title: 'マージ',
    description:
      '返ってきたファイルをドロップするか選びます。順不同でも、途中でも、二度目でもかまいません。古いコピーが新しい回答を上書きすることはありません。',
    choose: 'ファイルを選ぶ',
    preview: 'マージによる変更',
    previewHelp: '「マージ」を押すまで何も変わりません。実行前にバックアップを作ります。',
    nothing: 'これらのファイルから取り込めるものは、すでにすべて入っています。',
    merge: 'マージ',
    cancel: 'キャンセル',
    merged: (count) => `${formatCount(count)} 件の判定をマージしました。`,
    owed: '各判定者の残り',
    agreement: '一致度を見る',
    empty: '配布中のファイルはありません',
    emptyHelp:
      '「割り当て」で作ったファイルをここで取り込みます。プロジェクト全体のコピーや、別に取り込んだコーパスの一部もマージできます。',
  },
})

export default function MergeScreen() {
  const t = useMessages(messages)
  const progress = useQuery(trpc.team.assignments.progress.queryOptions())
  const { data: checks = [] } = useQuery(trpc.team.annotators.checks.queryOptions())
  const preview = useJob((paths: string[]) => api.team.merge.mutate({ files: paths, dryRun: true }))
  const merge = useJob((paths: string[]) => api.team.merge.mutate({ files: paths }), {
    onSuccess({ added }) {
      notify(t.merged(added))
      preview.reset()
    },
  })
  useFileDrop(preview.mutate, { takesProjects: true })
  const choose = handler(async () => {
    const paths = await chooseFiles({ title: t.choose, extensions: ['mekiki'] })
    if (paths.length > 0) preview.mutate(paths)
  })
  const isSupervisor = useSummary()?.assignee === null
  const summary = preview.data
  const decision = (
    <>
      <Button variant="default" onClick={preview.reset}>
        {t.cancel}
      </Button>
      <Button
        disabled={summary?.isEmpty}
        loading={merge.isPending}
        onClick={() => merge.mutate(preview.variables!)}
      >
        {t.merge}
      </Button>
    </>
  )
  const agreement = (
    <Button component="a" size="xs" variant="default" href={screenLink('agreement')}>
      {t.agreement}
    </Button>
  )
  const chooser = (
    <Button variant={summary ? 'default' : 'filled'} loading={preview.isPending} onClick={choose}>
      {t.choose}
    </Button>
  )
  return (
    <Page title={t.title} description={t.description} actions={chooser}>
      {summary ? (
        <Panel title={t.preview} description={summary.isEmpty ? t.nothing : t.previewHelp} actions={decision}>
          <MergePreview summary={summary} />
        </Panel>
      ) : (
        <Loaded query={progress}>
          {(assignments) =>
            assignments.length === 0 ? (
              <Empty icon={IconGitMerge} title={t.empty} description={t.emptyHelp} />
            ) : (
              <Panel
                title={t.owed}
                actions={isSupervisor && assignments.some(({ done }) => done > 0) && agreement}
              >
                <Owed label={t.owed} assignments={assignments} canChange={isSupervisor} />
              </Panel>
            )
          }
        </Loaded>
      )}
      {!summary && <CheckResults rows={checks} />}
      <Conflicts />
    </Page>
  )
}
