export type DecimalMark = '.' | ','

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const GROUPED = {
  '.': /^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/,
  ',': /^[1-9]\d{0,2}([. ]\d{3})+(,\d*)?$/,
}
/** Japanese accounts and statistics write a minus as ▲ or △. A currency may stand on either side of it. */
const QUANTITY =
  /^([¥\\$€£]?) ?([+±]|[-−‐–—―ー▲△▼] ?)?([¥\\$€£]?) ?([\d.,](?:[\d., 千万億兆]|e[+-]?\d)*)([\p{L}%‰°][\p{L}/]{0,5}[23]?)?$/iu
const BRACKETS_OR_TRAILING_MINUS = /^\((.+)\)$|^(.*\d)-$/
const MYRIADS: Record<string, number> = { 万: 1e4, 億: 1e8, 兆: 1e12 }
const LONGEST = 400

function parseDigits(written: string, mark: DecimalMark): number {
  let text = written.trim()
  if (GROUPED[mark].test(text)) text = text.replace(mark === '.' ? /[, ]/g : /[. ]/g, '')
  else if (mark === ',' && text.includes('.')) return NaN
  text = text.replace(mark, '.')
  return PLAIN.test(text) ? Number(text) : NaN
}

/** Digits that may be counted in 千, 万, 億 and 兆, as in 1億2,500万. */
function parseMagnitude(text: string, mark: DecimalMark): number {
  if (!/[千万億兆]/.test(text)) return parseDigits(text, mark)
  let total = 0
  for (const part of text.trim().split(/(?<=[万億兆])/)) {
    const [, thousands, rest, myriad = ''] = /^(?:(.*)千)?(.*?)([万億兆])?$/.exec(part)!
    const ones = thousands !== undefined && rest === '' ? 0 : parseDigits(rest!, mark)
    total += (1000 * parseDigits(thousands ?? '0', mark) + ones) * (MYRIADS[myriad] ?? 1)
  }
  return Number(total.toPrecision(15))
}

/** A finite number with its unit, if it has one: ▲8.7%, ¥1,200, 12,345人, 1.2万円. A percentage is not divided. */
export function parseQuantity(
  written: string,
  mark: DecimalMark = '.',
): { number: number; unit: string } | undefined {
  // Most cells are settled here, which spares compiling and running the long pattern.
  if (written.length > LONGEST || /^[a-z]|^$/i.test(written)) return undefined
  const text = written.normalize('NFKC').trim().replace(BRACKETS_OR_TRAILING_MINUS, '-$1$2')
  const [, before, sign = '+', after, digits, unit = ''] = QUANTITY.exec(text) ?? []
  if (digits === undefined) return undefined
  const number = ('+±'.includes(sign) ? 1 : -1) * parseMagnitude(digits, mark)
  return Number.isFinite(number)
    ? { number, unit: `${before}${after}${unit}`.replace(/[¥\\]/, '円') }
    : undefined
}

/** A finite number as people write it: with an exponent, full-width digits, marks between thousands or as 50%. */
export function parseNumber(written: string, mark: DecimalMark = '.'): number | undefined {
  if (mark === '.' && PLAIN.test(written))
    return Number.isFinite(Number(written)) ? Number(written) : undefined
  const quantity = parseQuantity(written, mark)
  if (quantity?.unit === '%') return quantity.number / 100
  return quantity?.unit === '' ? quantity.number : undefined
}

/** What programs and statistics write where a number is missing, withheld or does not apply. */
const NO_NUMBER =
  /^([-−‐–—―ー─.・…*×x/?]*|n\.?[/.]?[ad]\.?|nan|null|none|#.+|[+-]?inf(inity)?|不詳|不明|秘匿|欠測|欠損|未回答|無回答|非公[表開]|該当なし)$/i

export const isMissingMark = (written: string) => NO_NUMBER.test(written.normalize('NFKC').trim())
