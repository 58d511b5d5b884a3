/** Words for a person, in both languages of the interface. */
export interface Localized {
  en: string
  ja: string
}

/** A fault the user can mend. Its message is one line that names the file, the place and the cause. */
export class UserError extends Error {
  override readonly name = 'UserError'
  readonly ja: string

  constructor(en: string, ja: string) {
    super(en)
    this.ja = ja
  }

  /** The same fault, placed in a file and, if known, on a line of it. */
  at(file: string, line?: number): UserError {
    const place = line === undefined ? file : `${file}:${line}`
    return new UserError(`${place}: ${this.message}`, `${place}: ${this.ja}`)
  }
}

/** Does the work, and places any fault of the user's that it finds. */
export function atPlace<Value>(file: string, line: number | undefined, work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    throw error instanceof UserError ? error.at(file, line) : error
  }
}
