import { Button, Group, Menu, Modal, TextInput } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../app/api'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { useExport } from './use-export'

const messages = defineMessages({
  en: {
    menu: 'Export and reuse',
    exportAs: (format: string) => `Export every row as ${format}…`,
    reuse: 'Use this model on another table…',
    saveModel: 'Save the model to a file…',
    openModel: 'Use a model from a file…',
    rename: 'Rename',
    name: 'Name of the ranking and its model',
    remove: 'Remove this ranking',
    sure: (name: string) =>
      `The ranking “${name}” and its model will be removed, from the automatic backups too. The table's file and every answer on its rows are kept.`,
  },
  ja: {
    menu: '書き出しと再利用',
    exportAs: (format) => `すべての行を ${format} で書き出す…`,
    reuse: 'このモデルを別の表に使う…',
    saveModel: 'モデルをファイルに保存…',
    openModel: 'ファイルのモデルを使う…',
    rename: '名前を変更',
    name: 'ランキングとモデルの名前',
    remove: 'このランキングを削除',
    sure: (name) =>
      `ランキング「${name}」とそのモデルを、自動バックアップからも削除します。表のファイルと、行への回答は残ります。`,
  },
})

interface Props {
  id: number
  name: string
  onReuse: () => void
  onOpenModel: () => void
}

function Rename({ id, name, onClose }: Pick<Props, 'id' | 'name'> & { onClose: () => void }) {
  const t = useMessages(messages)
  const [typed, setTyped] = useState(name)
  const rename = useMutation(trpc.ranking.set.mutationOptions({ onSuccess: onClose }))
  return (
    <Modal opened title={t.rename} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          rename.mutate({ id, name: typed })
        }}
      >
        <TextInput
          label={t.name}
          data-autofocus
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Group justify="flex-end" mt="md">
          <Button type="submit" disabled={typed.trim() === ''}>
            {t.rename}
          </Button>
        </Group>
      </form>
    </Modal>
  )
}

export function RankingMenu({ id, name, onReuse, onOpenModel }: Props) {
  const t = useMessages(messages)
  const [isRemoving, setRemoving] = useState(false)
  const [isRenaming, setRenaming] = useState(false)
  const remove = useJob(api.ranking.remove.mutate, { onSettled: () => setRemoving(false) })
  const save = useExport({ id, name })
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
            <Menu.Item key={format} onClick={() => save('rows', [format.toLowerCase()], t.exportAs(format))}>
              {t.exportAs(format)}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item onClick={onReuse}>{t.reuse}</Menu.Item>
          <Menu.Item onClick={() => save('model', ['json'], t.saveModel)}>{t.saveModel}</Menu.Item>
          <Menu.Item onClick={onOpenModel}>{t.openModel}</Menu.Item>
          <Menu.Divider />
          <Menu.Item onClick={() => setRenaming(true)}>{t.rename}…</Menu.Item>
          <Menu.Item onClick={() => setRemoving(true)}>{t.remove}…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isRenaming && <Rename id={id} name={name} onClose={() => setRenaming(false)} />}
      {isRemoving && (
        <ConfirmRemoval
          title={t.remove}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ id })}
          onClose={() => setRemoving(false)}
        >
          {t.sure(name)}
        </ConfirmRemoval>
      )}
    </>
  )
}
