export const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[]

export const entriesOf = <Key extends string>(names: Record<Key, string>) =>
  Object.entries(names) as [Key, string][]

/** For a select, from a table of names. */
export const optionsOf = <Key extends string>(names: Record<Key, string>) =>
  entriesOf(names).map(([value, label]) => ({ value, label }))
