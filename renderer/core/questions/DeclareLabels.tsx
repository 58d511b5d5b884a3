import { Button, Group, Modal, Paper, Stack, Text, TextInput } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Declaration } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { useDraft } from '../../app/draft'
import { DialogDepth } from '../../app/keys'
import { defineMessages, useMessages } from '../../app/language'
import { asDeclared, ChoiceFields } from './QuestionFields'
import { QuestionFault, QuestionPreview, useCheckedQuestions } from './QuestionPreview'

const messages = defineMessages({
  en: {
    open: 'Declare the labels',
    help: 'Annotators are offered these labels, in this order and with these keys. Labels already given stay as they are.',
    prompt: 'What the annotator is asked',
    usualPrompt: 'Which label is right?',
    preview: 'Preview',
    forget: "Use the data's labels",
    cancel: 'Cancel',
    save: 'Save',
  },
  ja: {
    open: 'ラベルを定義',
    help: '判定者には、ここで決めたラベルをこの順序とキーで提示します。すでに付けたラベルは変わりません。',
    prompt: '判定者への質問文',
    usualPrompt: 'どのラベルが正しいですか？',
    preview: 'プレビュー',
    forget: 'データのラベルを使う',
    cancel: 'キャンセル',
    save: '保存',
  },
})

interface Props {
  /** The labels that the data has, to start from. */
  known?: readonly string[]
}

function LabelsDialog({
  saved,
  known = [],
  onClose,
}: Props & { saved: Declaration | null; onClose: () => void }) {
  const t = useMessages(messages)
  const choices = (known.length > 0 ? known : ['', '']).map((name) => ({ name }))
  const [labels, setLabels, discard] = useDraft<Declaration>(
    'labels',
    saved ?? { name: 'label', type: 'label', prompt: t.usualPrompt, choices },
  )
  const {
    checked: [checked],
    isSound,
  } = useCheckedQuestions([labels])

  function close() {
    discard()
    onClose()
  }

  const save = useMutation(trpc.questions.saveLabels.mutationOptions({ onSuccess: close }))
  return (
    <Modal opened size={760} title={t.open} onClose={onClose} closeOnClickOutside={false}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          {t.help}
        </Text>
        <TextInput
          label={t.prompt}
          value={labels.prompt}
          onChange={({ target }) => setLabels({ ...labels, prompt: target.value })}
        />
        <ChoiceFields declaration={labels} onChange={setLabels} />
        <QuestionFault fault={checked?.fault} />
        {checked?.asked && (
          <Paper withBorder p="md" component="section" aria-label={t.preview}>
            <DialogDepth value={1}>
              <QuestionPreview question={checked.asked.question} />
            </DialogDepth>
          </Paper>
        )}
        <Group justify="flex-end">
          {saved && (
            <Button variant="subtle" mr="auto" onClick={() => save.mutate({ labels: [] })}>
              {t.forget}
            </Button>
          )}
          <Button variant="default" onClick={close}>
            {t.cancel}
          </Button>
          <Button
            disabled={!isSound}
            loading={save.isPending}
            onClick={() => save.mutate({ labels: [asDeclared(labels)] })}
          >
            {t.save}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}

/** A button that opens the editor for the labels of instances. */
export function DeclareLabels({ known }: Props) {
  const t = useMessages(messages)
  const [isOpen, setOpen] = useState(false)
  const { data } = useQuery({ ...trpc.questions.list.queryOptions(), enabled: isOpen })
  return (
    <>
      <Button variant="default" onClick={() => setOpen(true)}>
        {t.open}
      </Button>
      {isOpen && data && <LabelsDialog saved={data.labels} known={known} onClose={() => setOpen(false)} />}
    </>
  )
}
