import { format, getFormatInfo, isValidFormat, tokenize } from 'numfmt'
import { parseQuantity } from '../../engine/parse-number'
import { dateText } from './table'

/** The formats that a workbook names by number alone, as Japanese Excel has them. Others show the plain value. */
const BUILT_IN: [code: string, ids: number[]][] = [
  ['0.00', [2]],
  ['#,##0', [3, 37, 38]],
  ['#,##0.00', [4, 39, 40]],
  ['0%', [9]],
  ['0.00%', [10]],
  ['h:mm', [18, 20]],
  ['h:mm:ss', [19, 21]],
  ['h"時"mm"分"', [32]],
  ['h"時"mm"分"ss"秒"', [33]],
  ['mm:ss', [45]],
  ['[h]:mm:ss', [46]],
  ['mm:ss.0', [47]],
  ['yyyy-mm-dd', [14, 15, 16, 17, 22, 30, 31, 34, 35, 52, 53, 55, 56]],
  ['ge.m.d', [27, 36, 50, 57]],
  ['ggge"年"m"月"d"日"', [28, 29, 51, 54, 58]],
]

export const builtInFormat = (id: number) => BUILT_IN.find(([, ids]) => ids.includes(id))?.[0]

const DAY = 86_400_000
/** Days from Excel's day 0 to 1970, and to the day 0 of workbooks that count from 1904. */
const [DAYS_TO_1970, DAYS_TO_1904] = [25_569, 1462]

const dateOf = (serial: number) => new Date(Math.round((serial - DAYS_TO_1970) * DAY))

/** numfmt knows no eras, so each day's era and year are written into the format as text. */
function eraDates(code: string): (serial: number) => string {
  const [long, short] = (['long', 'narrow'] as const).map(
    (era) => new Intl.DateTimeFormat('ja-JP-u-ca-japanese', { era, year: 'numeric', timeZone: 'UTC' }),
  )
  const tokens = tokenize(code)
  return (serial) => {
    const name = long!.formatToParts(dateOf(serial))[0]!.value
    const [initial, year] = short!.formatToParts(dateOf(serial)).map(({ value }) => value)
    const digits = year!.replace('元', '1')
    const e = code.includes('gannen') && code.includes('年') && digits === '1' ? '元' : digits
    const texts: Record<string, string | undefined> = {
      g: initial,
      gg: name[0],
      ggg: name,
      e,
      ee: digits.padStart(2, '0'),
    }
    const parts = tokens.map(({ raw }) => (texts[raw.toLowerCase()] ? `"${texts[raw.toLowerCase()]}"` : raw))
    return format(parts.join(''), serial, { locale: 'ja' })
  }
}

/** All the digits that are stored, of which an id may have more than a double holds. */
const plainText = (stored: string) => (/^-?\d+$/.test(stored) ? stored : String(Number(stored)))

/** What the sheet shows, unless that hides some of the number, as rounding does. */
function shownNumbers(code: string): (stored: string) => string {
  const { isPercent } = getFormatInfo(code)
  return (stored) => {
    const value = Number((Number(stored) * (isPercent ? 100 : 1)).toPrecision(15))
    const shown = format(code, Number(stored), { throws: false }).trim()
    const digits = shown.replace(/\D/g, '')
    const isWhole =
      parseQuantity(shown)?.number === value ||
      (!shown.includes('.') && digits !== '' && Number(digits) === value)
    if (isWhole && Math.abs(value) < 1e15) return shown
    return isPercent ? `${value}%` : plainText(stored)
  }
}

/** Gives the text of a stored number in a format. */
export function numberFormatter(code: string | undefined, isFrom1904: boolean): (stored: string) => string {
  if (code === undefined || /^(general|@)$/i.test(code) || !isValidFormat(code)) return plainText
  const { type, isDate } = getFormatInfo(code)
  if (!isDate) return shownNumbers(code)
  if (type === 'time')
    return (stored) =>
      format(code.replace(/^\[\$-(F400|x-systime)\].*/i, 'h:mm:ss'), Number(stored), { throws: false })
  const hasEra = tokenize(code).some(({ raw }) => /^g+$/i.test(raw))
  const textOf = hasEra ? eraDates(code) : (serial: number) => dateText(dateOf(serial))
  return (stored) => {
    const serial = Number(stored) + (isFrom1904 ? DAYS_TO_1904 : 0)
    return Number.isNaN(dateOf(serial).getTime()) ? plainText(stored) : textOf(serial)
  }
}
