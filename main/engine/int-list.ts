/** The array itself if it has `length` places, otherwise a copy with room to spare. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array
  const larger = new Int32Array(Math.max(length, 2 * array.length))
  larger.set(array)
  return larger
}

/** A growing list of integers that gives the garbage collector no work. */
export class IntList {
  length = 0
  private values: Int32Array = new Int32Array(1024)

  push(value: number): void {
    if (this.length === this.values.length) this.values = withRoom(this.values, this.length + 1)
    this.values[this.length++] = value
  }

  at(position: number): number {
    return this.values[position]!
  }

  /** Hands over the values and starts again. */
  drain(): Int32Array {
    const values = this.values.slice(0, this.length)
    this.length = 0
    return values
  }
}
