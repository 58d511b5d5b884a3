import { Button, Group, Modal, Stack, Text } from '@mantine/core'
import { api } from '../../app/api'
import { chooseProjectPath, commands, commandTitles, projectName } from '../../app/commands'
import { fileLoss, useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { showProject } from '../../app/location'
import { handler } from '../../app/notify'

const messages = defineMessages({
  en: {
    title: 'The project file has gone',
    moved:
      'It was moved, renamed, replaced or deleted while it was open, so nothing more can be saved to it. This window still has every answer so far. Save a copy to keep them, and go on in that.',
    overwritten:
      'Another file was written over it while it was open, so what it held can no longer be read. Earlier states of it may be under File and backups.',
    reopen: 'Open what is there now',
  },
  ja: {
    title: 'プロジェクトファイルがなくなりました',
    moved:
      '開いている間に移動、名前の変更、置き換え、削除のいずれかが行われたため、これ以上保存できません。これまでの回答は、このウィンドウにすべて残っています。コピーを保存して、そちらで続けてください。',
    overwritten:
      '開いている間に別のファイルで上書きされたため、元の内容はもう読めません。以前の状態は「ファイルとバックアップ」に残っていることがあります。',
    reopen: '今あるファイルを開く',
  },
})

/** Stops the work in a window whose file is no longer at its path. It closes if the file comes back. */
export function FileGone({ path }: { path: string }) {
  const t = useMessages(messages)
  const titles = useMessages(commandTitles)
  const loss = fileLoss.use()
  const copy = useJob(api.projects.copy.mutate, { onSuccess: (saved) => showProject(saved.path) })
  const saveCopy = handler(async () => {
    const target = await chooseProjectPath(titles['save-copy'], `${projectName(path)}-copy`)
    if (target) copy.mutate({ path: target })
  })
  if (!loss) return null
  return (
    <Modal opened onClose={() => {}} withCloseButton={false} title={t.title} size="lg" zIndex={199}>
      <Stack>
        <Text
          size="sm"
          c="dimmed"
          data-autofocus
          tabIndex={-1}
          style={{ overflowWrap: 'anywhere', outline: 0 }}
        >
          {path}
        </Text>
        <Text>{t[loss]}</Text>
        <Group justify="flex-end">
          <Button variant="default" onClick={commands.close}>
            {titles.close}
          </Button>
          <Button variant="default" onClick={() => showProject(path)}>
            {t.reopen}
          </Button>
          {loss === 'moved' && (
            <Button loading={copy.isPending} onClick={saveCopy}>
              {titles['save-copy']}
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  )
}
