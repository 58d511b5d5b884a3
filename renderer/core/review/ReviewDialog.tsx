import { Modal, Stack } from '@mantine/core'
import { type ReactNode, use } from 'react'
import type { ItemRef, ShownItem } from '../../../main/hosts/api/types'
import { DialogDepth } from '../../app/keys'
import { useLocalize } from '../../app/language'
import { useSummary } from '../../app/summary'
import { KeyButton } from '../../components/KeyButton'
import { ErrorAlert, Loading } from '../../components/Loaded'
import { AnsweringAs } from './AnsweringAs'
import { ItemOnShow, QUIET } from './ItemOnShow'
import { Named } from './Named'
import { REVIEW_KEYS } from './keys'
import { useReview } from './use-review'

interface Props {
  item: ItemRef
  /** The answer given here is a ruling, and the votes are shown. */
  adjudicates?: boolean
  onClose: () => void
  /** Under the item: other ways to answer it. */
  children?: ReactNode
}

function OneItem({ item, adjudicates, annotator, children }: Omit<Props, 'onClose'> & { annotator: string }) {
  const session = useReview(adjudicates ? 'item:ruling' : 'item', annotator, item)
  if (session.openingError) return <ErrorAlert error={session.openingError} onRetry={session.reload} />
  if (!session.view?.item) return <Loading />
  const undo = (
    <KeyButton action={REVIEW_KEYS.undo} {...QUIET} disabled={!session.canUndo} onPress={session.undo} />
  )
  return (
    <Stack gap="xs">
      <ItemOnShow item={session.view.item as ShownItem} session={session} navigation={undo} />
      {children}
      <AnsweringAs />
    </Stack>
  )
}

/** Opens one item of a table, to give or change one's own answer with the usual keys. Render it while it is open. */
export function ReviewDialog({ item, adjudicates, onClose, children }: Props) {
  const localize = useLocalize()
  const summary = useSummary()
  const depth = use(DialogDepth)
  if (!summary) return null
  const title = summary.kinds.find(({ name }) => name === item.kind)?.title
  return (
    <Modal opened size={900} title={title && localize(title)} onClose={onClose}>
      <DialogDepth value={depth + 1}>
        <Named>
          {(annotator) => (
            <OneItem
              key={`${item.kind} ${item.key}`}
              item={item}
              adjudicates={adjudicates}
              annotator={annotator}
            >
              {children}
            </OneItem>
          )}
        </Named>
      </DialogDepth>
    </Modal>
  )
}
