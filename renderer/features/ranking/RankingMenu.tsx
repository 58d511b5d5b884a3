import { Button, Menu } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { useState } from 'react'
import { api } from '../../app/api'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { handler, notifySaved } from '../../app/notify'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { chooseSavePath } from '../../files/choose'

const messages = defineMessages({
  en: {
    menu: 'Export and reuse',
    exportAs: (format: string) => `Export the ranking as ${format}…`,
    reuse: 'Use this model on another table…',
    saveModel: 'Save the model to a file…',
    openModel: 'Use a model from a file…',
    remove: 'Remove this ranking',
    sure: (file: string) =>
      `The ranking of ${file} and its model will be removed, from the automatic backups too. The table's file and every answer on its rows are kept.`,
  },
  ja: {
    menu: '書き出しと再利用',
    exportAs: (format) => `ランキングを ${format} で書き出す…`,
    reuse: 'このモデルを別の表に使う…',
    saveModel: 'モデルをファイルに保存…',
    openModel: 'ファイルのモデルを使う…',
    remove: 'このランキングを削除',
    sure: (file) =>
      `${file} のランキングとモデルを、自動バックアップからも削除します。表のファイルと、行への回答は残ります。`,
  },
})

interface Props {
  id: number
  file: string
  onReuse: () => void
  onOpenModel: () => void
}

export function RankingMenu({ id, file, onReuse, onOpenModel }: Props) {
  const t = useMessages(messages)
  const [isRemoving, setRemoving] = useState(false)
  const write = useJob(api.ranking.export.mutate, { onSuccess: ({ path }) => notifySaved(path) })
  const remove = useJob(api.ranking.remove.mutate, { onSettled: () => setRemoving(false) })
  const save = handler(async (what: 'rows' | 'model', extension: string, title: string) => {
    const name = `${file.split('.')[0]}-${what === 'rows' ? 'ranking' : 'model'}.${extension}`
    const path = await chooseSavePath({ title: title.replace('…', ''), name, extensions: [extension] })
    if (path) write.mutate({ id, path, what })
  })
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={16} />}>
            {t.menu}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {['xlsx', 'CSV', 'JSONL', 'Parquet'].map((format) => (
            <Menu.Item key={format} onClick={() => save('rows', format.toLowerCase(), t.exportAs(format))}>
              {t.exportAs(format)}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item onClick={onReuse}>{t.reuse}</Menu.Item>
          <Menu.Item onClick={() => save('model', 'json', t.saveModel)}>{t.saveModel}</Menu.Item>
          <Menu.Item onClick={onOpenModel}>{t.openModel}</Menu.Item>
          <Menu.Divider />
          <Menu.Item onClick={() => setRemoving(true)}>{t.remove}…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isRemoving && (
        <ConfirmRemoval
          title={t.remove}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ id })}
          onClose={() => setRemoving(false)}
        >
          {t.sure(file)}
        </ConfirmRemoval>
      )}
    </>
  )
}
