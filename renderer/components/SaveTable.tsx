import { Button, Menu } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import type { Cell } from '../../main/hosts/api/types'
import { api } from '../app/api'
import { asFileName } from '../app/format'
import { useJob } from '../app/jobs'
import { defineMessages, useMessages } from '../app/language'
import { handler, notifySaved } from '../app/notify'
import { chooseSavePath } from '../files/choose'

const messages = defineMessages({
  en: {
    button: 'Save table',
    menu: (title: string) => `Save the table: ${title}`,
    as: (what: string) => `Save as ${what}`,
  },
  ja: { button: '表を保存', menu: (title) => `表を保存: ${title}`, as: (what) => `${what} で保存` },
})

const FORMATS = { csv: 'CSV', xlsx: 'Excel', tex: 'LaTeX' }

interface Table {
  /** A fuller caption. */
  title?: string
  columns: string[]
  rows: Cell[][]
}

interface Props {
  /** Names its file, and is its caption in LaTeX. */
  title: string
  /** Called only when the table is saved. */
  table: () => Table | Promise<Table>
}

/** Saves a table of results as CSV, xlsx or LaTeX. A `DataTable` shows one when it is `savable`. */
export function SaveTable({ title, table }: Props) {
  const t = useMessages(messages)
  const job = useJob(api.files.saveTable.mutate, { onSuccess: ({ path }) => notifySaved(path) })
  const save = handler(async (extension: string, format: string) => {
    const name = `${asFileName(title)}.${extension}`
    const path = await chooseSavePath({ title: t.as(format), name, extensions: [extension] })
    if (path) job.mutate({ path, title, ...(await table()) })
  })
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          ml="auto"
          flex="none"
          size="compact-xs"
          variant="subtle"
          color="gray"
          leftSection={<IconDownload size={14} />}
          loading={job.isPending}
          aria-label={t.menu(title)}
        >
          {t.button}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([extension, format]) => (
          <Menu.Item key={extension} onClick={() => save(extension, format)}>
            {t.as(format)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
