import type { z } from 'zod'
import type { Localized } from '../engine/user-error'

/** What a value that fails its schema has to be, in words that follow the field's name. */
export function ruleBroken(issue: z.core.$ZodIssue): Localized {
  if (issue.input === undefined) return { en: 'is needed', ja: 'が必要です' }
  if (issue.code === 'invalid_value') {
    const values = issue.values.join(', ')
    return { en: `must be one of ${values}`, ja: `には ${values} のいずれかを指定してください` }
  }

  if (issue.code === 'invalid_type' && issue.expected === 'int')
    return { en: 'must be a whole number', ja: 'には整数を指定してください' }
  if (issue.code === 'invalid_type' && issue.expected === 'number')
    return { en: 'must be a number', ja: 'には数値を指定してください' }
  if (issue.code === 'invalid_type' && issue.expected === 'string')
    return { en: 'must be one piece of text', ja: 'には文字列を 1 つ指定してください' }
  if (issue.code === 'invalid_type' && issue.expected === 'boolean')
    return { en: 'must be yes or no', ja: 'には「はい」か「いいえ」を指定してください' }
  if (issue.code === 'invalid_type' && (issue.expected === 'array' || issue.expected === 'tuple'))
    return { en: 'must be a list', ja: 'にはリストを指定してください' }
  if (issue.code !== 'too_small' && issue.code !== 'too_big')
    return { en: 'cannot be used as it is', ja: 'の内容が正しくありません' }
  const isLow = issue.code === 'too_small'
  const bound = (isLow ? issue.minimum : issue.maximum).toLocaleString('en')
  if (issue.origin === 'string' || issue.origin === 'array') {
    const [en, ja] = issue.origin === 'string' ? ['characters', '文字'] : ['values', '個']
    return isLow
      ? { en: 'cannot be empty', ja: 'は空にできません' }
      : { en: `can have up to ${bound} ${en}`, ja: `は ${bound} ${ja}までです` }
  }
  const [en, ja] = issue.inclusive
    ? isLow
      ? ['at least', '以上に']
      : ['at most', '以下に']
    : isLow
      ? ['over', 'より大きく']
      : ['under', '未満に']
  return { en: `must be ${en} ${bound}`, ja: `は ${bound} ${ja}してください` }
}
