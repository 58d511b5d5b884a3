// Makes every text field, ours or a library's, safe to use with a Japanese input method.

const isField = (target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement =>
  (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) &&
  target.matches(':read-write')

const isNumberField = (target: EventTarget | null): target is HTMLInputElement =>
  isField(target) && ['numeric', 'decimal'].includes(target.inputMode)

/** Enter, Esc, Space and the arrows belong to the conversion. Safari ends it before it reports that Enter, as 229. */
function hideConvertingKey(event: KeyboardEvent): void {
  if (!isField(event.target) || !(event.isComposing || event.keyCode === 229)) return
  event.stopImmediatePropagation()
  // The browser itself would empty a search box.
  if (event.key === 'Escape') event.preventDefault()
}

/** A number field drops what is not an ASCII digit, so it sees １２ only once that is finished, and as 12. */
function hideUnfinishedNumber(event: Event): void {
  if (isNumberField(event.target) && (event as InputEvent).isComposing) event.stopImmediatePropagation()
}

function finishNumber({ target }: CompositionEvent): void {
  if (!isNumberField(target)) return
  const typed = target.value.normalize('NFKC').replace('。', '.').replace(/[ー−]/, '-')
  target.setRangeText(typed, 0, target.value.length, 'end')
  target.dispatchEvent(new Event('input', { bubbles: true }))
}

/** Call it before anything else listens. */
export function guardInputMethods(): void {
  addEventListener('keydown', hideConvertingKey, { capture: true })
  addEventListener('input', hideUnfinishedNumber, { capture: true })
  addEventListener('compositionend', finishNumber, { capture: true })
}
