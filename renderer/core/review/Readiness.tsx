import { Paper, type PaperProps } from '@mantine/core'
import type { ComponentProps } from 'react'
import type { ReviewSession } from './use-review'

type Props = PaperProps & ComponentProps<'section'> & { isReady: ReviewSession['isReady'] }

/** Marks when keys are ignored. It follows that by itself, so that a key does not draw the whole card again. */
export function Readiness({ isReady, ...props }: Props) {
  return <Paper component="section" aria-busy={!isReady.use()} {...props} />
}
