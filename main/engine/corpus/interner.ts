/** Numbers strings from 0, in the order in which they are first seen. */
export class Interner {
  readonly texts: string[] = []
  private readonly ids = new Map<string, number>()

  idOf(text: string): number {
    let id = this.ids.get(text)
    if (id === undefined) {
      const own = detached(text)
      this.ids.set(own, (id = this.texts.push(own) - 1))
    }
    return id
  }
}

/** A copy. V8 makes a slice a view of its parent, so a kept sentence would keep its whole chunk alive. */
export const detached = (text: string) => ` ${text}`.slice(1)
