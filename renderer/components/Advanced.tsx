import { Button, Stack } from '@mantine/core'
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useMessages } from '../app/language'

/** Folds away the settings that have good defaults. */
export function Advanced({ children }: { children: ReactNode }) {
  const title = useMessages({ en: 'Advanced', ja: '詳細設定' })
  const [isOpen, setOpen] = useState(false)
  const Arrow = isOpen ? IconChevronDown : IconChevronRight
  return (
    <Stack gap="xs">
      <Button
        size="compact-sm"
        variant="subtle"
        color="gray"
        mr="auto"
        aria-expanded={isOpen}
        leftSection={<Arrow size={14} />}
        onClick={() => setOpen(!isOpen)}
      >
        {title}
      </Button>
      {isOpen && children}
    </Stack>
  )
}
