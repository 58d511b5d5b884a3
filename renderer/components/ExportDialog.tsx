import { Button, Group, Modal, SegmentedControl } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconDownload } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { counted, formatCount } from '../app/format'
import { defineMessages, useMessages } from '../app/language'
import { optionsOf } from '../app/records'

const messages = defineMessages({
  en: { button: 'Export', format: 'Format', save: (count: number) => `Export ${counted(count, 'row')}` },
  ja: { button: '書き出す', format: '形式', save: (count) => `${formatCount(count)} 行を書き出す` },
})

const FORMATS = { csv: 'CSV', tsv: 'TSV', jsonl: 'JSONL', xlsx: 'Excel', parquet: 'Parquet' }

/** The Export button, and the dialog that it opens. */
export function ExportDialog({
  title,
  button,
  children,
}: {
  title: string
  /** In place of "Export". */
  button?: string
  children: (close: () => void) => ReactNode
}) {
  const t = useMessages(messages)
  const [isOpen, { open, close }] = useDisclosure()
  return (
    <>
      <Button variant="default" leftSection={<IconDownload size={16} />} onClick={open}>
        {button ?? t.button}
      </Button>
      <Modal opened={isOpen} onClose={close} title={title} size="lg">
        {children(close)}
      </Modal>
    </>
  )
}

/** The dialog's last line. `onSave` gets the extension of the chosen format. */
export function ExportRows({ count, onSave }: { count: number; onSave: (format: string) => void }) {
  const t = useMessages(messages)
  const [format, setFormat] = useState('csv')
  return (
    <Group justify="space-between">
      <SegmentedControl
        aria-label={t.format}
        data={optionsOf<string>(FORMATS)}
        value={format}
        onChange={setFormat}
      />
      <Button disabled={count === 0} onClick={() => onSave(format)}>
        {t.save(count)}
      </Button>
    </Group>
  )
}
