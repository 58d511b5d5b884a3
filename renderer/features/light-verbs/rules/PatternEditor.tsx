import { Button, Checkbox, Drawer, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { queryClient, trpc } from '../../../app/api'
import { useDraft } from '../../../app/draft'
import { defineMessages, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { ReadingFields, type Rule, RuleFields } from './RuleFields'
import { TryNoun } from './TryNoun'
import { type PatternRow, type Reading, shared } from './parts'

const EMPTY_RULE: Rule = { nouns: [], classes: [], forms: [], arguable: [] }

const messages = defineMessages({
  en: {
    usual: 'Usual forms',
    isOpen: 'Not known yet: let answers teach them',
    rules: 'Noun rules',
    order: 'A rule that lists the noun wins, then the first that names a class of it, then the usual forms.',
    addRule: 'Add a rule',
    remove: 'Remove the pattern',
    reset: 'Restore as shipped',
    close: 'Close',
    discard: 'Discard changes',
    confirm: 'Press again to lose your edits',
    rescan: 'To count a new pattern in text already imported, rescan it on the Corpus screen.',
  },
  ja: {
    usual: '通常の形式',
    isOpen: '未定（判定から学習する）',
    rules: '名詞別の規則',
    order: 'その名詞を挙げた規則、そのクラスを挙げた最初の規則、通常の形式の順に優先されます。',
    addRule: '規則を追加',
    remove: 'パターンを削除',
    reset: '同梱の内容に戻す',
    close: '閉じる',
    discard: '変更を破棄',
    confirm: 'もう一度押すと編集内容が消えます',
    rescan: '追加済みのテキストで新しいパターンを数えるには、コーパス画面で再解析してください。',
  },
})

const copyOf = ({ forms, arguable }: Reading) => ({ forms: [...forms], arguable: [...arguable] })

const contentOf = (pattern: Reading & Pick<PatternRow, 'isOpen' | 'rules'>) => ({
  ...copyOf(pattern),
  isOpen: pattern.isOpen,
  rules: pattern.rules.map((rule) => ({
    nouns: [...rule.nouns],
    classes: [...rule.classes],
    ...copyOf(rule),
  })),
})

/** Where it would throw away the user's own edits, it `asks` for a second press. */
function LossyButton({ asks, onPress, children }: { asks: boolean; onPress: () => void; children: string }) {
  const t = useMessages(messages)
  const [isAsking, setAsking] = useState(false)
  return (
    <Button
      variant="default"
      onBlur={() => setAsking(false)}
      onClick={() => (asks && !isAsking ? setAsking(true) : onPress())}
    >
      {isAsking ? t.confirm : children}
    </Button>
  )
}

export function PatternEditor({ row, onClose }: { row: PatternRow; onClose: () => void }) {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const { pattern, origin } = row
  const [draft, setDraft, discardDraft] = useDraft(`pattern ${pattern}`, contentOf(row))
  const { rules } = draft
  const change = (changed: Partial<Parameters<typeof contentOf>[0]>) =>
    setDraft(contentOf({ ...draft, ...changed }))
  function discardAndClose() {
    discardDraft()
    onClose()
  }
  const { savePattern, removePattern, resetPattern, patterns } = trpc.lightVerbs.lexicon
  const save = useMutation(
    savePattern.mutationOptions({ onSuccess: () => queryClient.refetchQueries(patterns.queryFilter()) }),
  )
  const remove = useMutation(removePattern.mutationOptions({ onSuccess: discardAndClose }))
  const reset = useMutation(resetPattern.mutationOptions({ onSuccess: discardAndClose }))
  const isChanged = JSON.stringify(draft) !== JSON.stringify(contentOf(row))
  const submit = () =>
    save.mutate(
      { pattern, ...draft },
      {
        onSuccess() {
          discardDraft()
          notify(t.saved(pattern))
        },
      },
    )

  return (
    <Drawer
      opened
      onClose={discardAndClose}
      size={820}
      closeOnClickOutside={!isChanged}
      closeOnEscape={!isChanged}
      withCloseButton={!isChanged}
      title={
        <Text span fw={600} size="lg" lang="ja">
          {pattern}
        </Text>
      }
    >
      <Stack gap="sm">
        {origin === 'added' && row.count === 0 && (
          <Text size="xs" c="dimmed">
            {t.rescan}
          </Text>
        )}
        <TryNoun pattern={pattern} />
        <Text fw={600} size="sm">
          {t.usual}
        </Text>
        <SimpleGrid cols={2} spacing="xs">
          <ReadingFields reading={draft} onChange={change} />
        </SimpleGrid>
        {draft.forms.length + draft.arguable.length === 0 && (
          <Checkbox
            size="xs"
            label={t.isOpen}
            checked={draft.isOpen}
            onChange={(event) => change({ isOpen: event.target.checked })}
          />
        )}
        <Group justify="space-between" wrap="nowrap">
          <div>
            <Text fw={600} size="sm">
              {t.rules}
            </Text>
            <Text size="xs" c="dimmed">
              {t.order}
            </Text>
          </div>
          <Button
            size="xs"
            variant="default"
            flex="none"
            leftSection={<IconPlus size={14} />}
            onClick={() => change({ rules: [EMPTY_RULE, ...rules] })}
          >
            {t.addRule}
          </Button>
        </Group>
        {rules.map((rule, index) => (
          <RuleFields
            key={index}
            rule={rule}
            number={index + 1}
            onChange={(edited) =>
              change({ rules: rules.map((each) => (each === rule ? { ...rule, ...edited } : each)) })
            }
            onMoveUp={() => change({ rules: rules.toSpliced(index - 1, 2, rule, rules[index - 1]!) })}
            onRemove={() => change({ rules: rules.toSpliced(index, 1) })}
          />
        ))}
        <Group gap="xs" pos="sticky" bottom={0} py="sm" bg="var(--mantine-color-body)" style={{ zIndex: 2 }}>
          <Button onClick={submit} loading={save.isPending}>
            {t.save}
          </Button>
          <Button variant="default" mr="auto" onClick={discardAndClose}>
            {isChanged ? t.discard : t.close}
          </Button>
          {(origin === 'edited' || origin === 'removed') && (
            <LossyButton asks={origin === 'edited'} onPress={() => reset.mutate({ pattern })}>
              {t.reset}
            </LossyButton>
          )}
          {origin !== 'removed' && (
            <LossyButton asks={origin !== 'shipped'} onPress={() => remove.mutate({ pattern })}>
              {t.remove}
            </LossyButton>
          )}
        </Group>
      </Stack>
    </Drawer>
  )
}
