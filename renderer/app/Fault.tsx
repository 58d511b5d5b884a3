import { Alert, Text } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import { useEffect } from 'react'
import { createPortal } from 'react-dom'
import { useLocalize, useMessages } from './language'
import { beginWork, fault } from './notify'

const PLACES = '[role=dialog], section:has(> * > [data-faults]), main'

/** In the dialog or the panel of its cause. If that has closed meanwhile, in whatever is in front now. */
function placeFor(cause: Element | null): Element {
  const dialog = [...document.querySelectorAll('[role=dialog]')].at(-1)
  const own = cause?.isConnected && (!dialog || dialog.contains(cause)) ? cause.closest(PLACES) : null
  const place = own ?? dialog ?? document.querySelector('main') ?? document.body
  return (place === dialog ? place.lastElementChild : place.querySelector('[data-faults]')) ?? place
}

const reveal = (alert: HTMLElement | null) => alert?.scrollIntoView({ block: 'nearest' })

/** Shows a failure beside its cause, until the user changes something there or does something else. */
export function Fault() {
  const failure = fault.use()
  const localize = useLocalize()
  const close = useMessages({ en: 'Close', ja: '閉じる' })
  const place = failure && placeFor(failure.cause)

  useEffect(() => {
    const around = place?.closest(PLACES)
    around?.addEventListener('input', beginWork)
    return () => around?.removeEventListener('input', beginWork)
  }, [place])

  if (!place) return null
  return createPortal(
    <Alert
      ref={reveal}
      color="red"
      mt={place.matches('[data-faults]') ? 0 : 'sm'}
      icon={<IconAlertTriangle />}
      withCloseButton
      closeButtonLabel={close}
      onClose={beginWork}
    >
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {localize(failure.words)}
      </Text>
    </Alert>,
    place,
  )
}
