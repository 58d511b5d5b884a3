const FROM_ONE = ['1', '2', '3', '4', '5', '6', '7', '8', '9']

const ownDigit = (label: string) => /^(\d)(\.0+)?$/.exec(label.normalize('NFKC'))?.[1]

/**
 * Each label with its digit, if one is left for it. A label that is a digit has that one. The others count up from 1 in
 * the order given, or down from 9 beside a scale, so that a label added at the end moves none of them.
 */
export function withDigits(labels: readonly string[]): { label: string; digit: string | undefined }[] {
  const owners = new Map(labels.toReversed().map((label) => [ownDigit(label), label]))
  owners.delete(undefined)
  const isScale = owners.size > 0 && Number.isFinite(Number(labels[0]!.normalize('NFKC')))
  const spare = isScale ? FROM_ONE.toReversed() : [...FROM_ONE]
  const keyed = labels.map((label) => {
    if (owners.get(ownDigit(label)) === label) return { label, digit: ownDigit(label) }
    const digit = spare.shift()
    return { label, digit: owners.has(digit) ? undefined : digit }
  })
  return keyed.sort((a, b) => Number(a.digit ?? 10) - Number(b.digit ?? 10))
}
