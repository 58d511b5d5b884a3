import { Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { queryClient, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { handler, notify } from '../../../app/notify'
import { KeyButton } from '../../../components/KeyButton'
import { Loaded } from '../../../components/Loaded'
import { Marked } from '../../../components/Marked'
import { Panel } from '../../../components/Page'
import { editsOf, type Suggestion } from './choices'
import { TRY_KEYS } from './keys'

const messages = defineMessages({
  en: {
    title: 'Result',
    description: 'Your text with the rewrites you accept.',
    copied: 'Copied the result.',
  },
  ja: {
    title: '結果',
    description: '採用した言い換えを反映した文章です。',
    copied: '結果をコピーしました。',
  },
})

export function Result({ text, suggestions }: { text: string; suggestions: Suggestion[] }) {
  const t = useMessages(messages)
  const query = trpc.lightVerbs.rewriting.result.queryOptions(
    { text, edits: editsOf(suggestions) },
    { gcTime: 0 },
  )
  const result = useQuery(query)
  const copy = handler(async () => {
    // What is on show may be one key press behind.
    await navigator.clipboard.writeText((await queryClient.fetchQuery(query)).text)
    notify(t.copied)
  })
  return (
    <Panel
      title={t.title}
      description={t.description}
      actions={<KeyButton size="xs" action={TRY_KEYS.copy} onPress={copy} disabled={text === ''} />}
    >
      <Loaded query={result}>
        {(edited) => (
          <Text
            component="div"
            role="region"
            aria-label={t.title}
            tabIndex={0}
            size="sm"
            lh={1.8}
            h="calc(50vh - 155px)"
            mih={100}
            style={{ overflowY: 'auto', whiteSpace: 'pre-wrap' }}
          >
            <Marked
              text={edited.text}
              spans={edited.edits.map(({ newStart, newEnd }) => ({ start: newStart, end: newEnd }))}
              tone="after"
            />
          </Text>
        )}
      </Loaded>
    </Panel>
  )
}
