import {
  Alert,
  Button,
  FileButton,
  Group,
  Modal,
  NavLink,
  Paper,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { IconArrowUp, IconCheck, IconFile, IconFolder } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { FileRequest } from '../../preload/bridge'
import { api, trpc } from '../app/api'
import { defineMessages, useMessages } from '../app/language'
import { handler } from '../app/notify'
import { ErrorAlert } from '../components/Loaded'
import { openDialog, pathsOf } from './choose'

const messages = defineMessages({
  en: {
    up: 'Up one folder',
    name: 'Name or path',
    upload: 'Use the browser’s file picker',
    cancel: 'Cancel',
    confirm: { file: 'Open', files: 'Open', folder: 'Choose this folder', save: 'Save' },
    replace: 'Replace',
    missing: 'There is no such file.',
    exists: 'A file of this name exists.',
    more: (count: number) => `${count} more; type a name to reach them`,
  },
  ja: {
    up: 'ひとつ上のフォルダーへ',
    name: '名前またはパス',
    upload: 'ブラウザーのファイル選択を使う',
    cancel: 'キャンセル',
    confirm: { file: '開く', files: '開く', folder: 'このフォルダーを選ぶ', save: '保存' },
    replace: '上書き',
    missing: 'そのファイルは見つかりません。',
    exists: '同じ名前のファイルがあります。',
    more: (count) => `ほか ${count} 件（名前を入力すると選べます）`,
  },
})

const ENTRIES_SHOWN = 500
let lastFolder: string | undefined

const hasExtension = (name: string, extensions: string[] | undefined) =>
  extensions?.some((extension) => name.toLowerCase().replace(/\.gz$/, '').endsWith(`.${extension}`)) ?? true

function Browser({ request, finish }: { request: FileRequest; finish: (paths: string[]) => void }) {
  const t = useMessages(messages)
  const { mode, extensions } = request
  const [folder, setFolder] = useState(lastFolder)
  const [name, setName] = useState(request.name ?? '')
  const [picked, setPicked] = useState<string[]>([])
  const [problem, setProblem] = useState<'missing' | 'exists'>()
  const listing = useQuery(trpc.files.list.queryOptions({ folder }, { gcTime: 0 }))
  const here = listing.data?.path ?? folder ?? '.'
  const entries = (listing.data?.entries ?? []).filter(
    (entry) => entry.isFolder || (mode !== 'folder' && hasExtension(entry.name, extensions)),
  )
  const isProject = extensions?.[0] === 'mekiki'
  const canReplace = problem === 'exists' && !isProject

  function rename(next: string) {
    setName(next)
    setProblem(undefined)
  }

  function accept(paths: string[]) {
    lastFolder = here
    finish(paths)
  }

  function pick(entry: (typeof entries)[number]) {
    setProblem(undefined)
    if (entry.isFolder) setFolder(entry.path)
    else if (mode !== 'files') setName(entry.name)
    else
      setPicked(
        picked.includes(entry.path) ? picked.filter((p) => p !== entry.path) : [...picked, entry.path],
      )
  }

  async function confirm() {
    if (name.trim() === '' && mode !== 'folder') return picked.length > 0 && accept(picked)
    let found = await api.files.locate.query({ folder: here, name: name.trim() })
    if (found.isFolder && mode !== 'folder') {
      setFolder(found.path)
      return rename(request.name ?? '')
    }
    if (mode !== 'save') return found.exists ? accept([...picked, found.path]) : setProblem('missing')
    if (!hasExtension(found.path, extensions)) {
      found = await api.files.locate.query({ folder: here, name: `${found.path}.${extensions![0]}` })
    }
    return found.exists && !canReplace ? setProblem('exists') : accept([found.path])
  }

  const upload = handler(async (files: File | File[] | null) => {
    finish(await pathsOf([files ?? []].flat()))
  })

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        handler(confirm)()
      }}
    >
      <Stack gap="sm">
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {here}
        </Text>
        {listing.error && <ErrorAlert error={listing.error} onRetry={() => setFolder(undefined)} />}
        <Paper withBorder h={290} style={{ overflowY: 'auto' }}>
          <NavLink
            component="button"
            type="button"
            py={2}
            label={t.up}
            leftSection={<IconArrowUp size={16} />}
            onClick={() => setFolder(listing.data?.parent)}
          />
          {entries.slice(0, ENTRIES_SHOWN).map((entry) => (
            <NavLink
              key={entry.path}
              component="button"
              type="button"
              py={2}
              label={entry.name}
              active={picked.includes(entry.path) || entry.name === name}
              leftSection={entry.isFolder ? <IconFolder size={16} /> : <IconFile size={16} />}
              rightSection={picked.includes(entry.path) && <IconCheck size={16} />}
              onClick={() => pick(entry)}
              onDoubleClick={() => !entry.isFolder && mode !== 'save' && accept([entry.path])}
            />
          ))}
          {entries.length > ENTRIES_SHOWN && (
            <Alert color="gray">{t.more(entries.length - ENTRIES_SHOWN)}</Alert>
          )}
        </Paper>
        <TextInput
          label={t.name}
          value={name}
          error={problem && t[problem]}
          data-autofocus
          onFocus={(event) => event.target.select()}
          onChange={(event) => rename(event.target.value)}
        />
        <Group justify="flex-end" gap="xs">
          {/* It uploads a copy, and a project has to be opened where it is. */}
          {(mode === 'files' || (mode === 'file' && !isProject)) && (
            <FileButton multiple={mode === 'files'} onChange={upload}>
              {(props) => (
                <Button {...props} variant="subtle" mr="auto">
                  {t.upload}
                </Button>
              )}
            </FileButton>
          )}
          <Button variant="default" onClick={() => finish([])}>
            {t.cancel}
          </Button>
          <Button type="submit">{canReplace ? t.replace : t.confirm[mode]}</Button>
        </Group>
      </Stack>
    </form>
  )
}

export function FileDialog() {
  const dialog = openDialog.use()
  function finish(paths: string[]) {
    openDialog.set(undefined)
    dialog?.resolve(paths)
  }
  return (
    <Modal
      opened={dialog !== undefined}
      onClose={() => finish([])}
      title={dialog?.request.title}
      size="lg"
      zIndex={250}
    >
      {dialog && <Browser request={dialog.request} finish={finish} />}
    </Modal>
  )
}
