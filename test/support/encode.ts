const tables = new Map<string, Map<string, number[]>>()

/** Node has no encoder for the Japanese encodings, so this inverts its decoder. */
function tableOf(encoding: string) {
  const decoder = new TextDecoder(encoding)
  const table = new Map<string, number[]>()
  const add = (bytes: number[]) => {
    const character = decoder.decode(Uint8Array.from(bytes))
    if (character.length === 1 && !table.has(character)) table.set(character, bytes)
  }
  for (let first = 0; first < 256; first++) add([first])
  for (let first = 0x81; first < 255; first++)
    for (let second = 0x40; second < 255; second++) add([first, second])
  return table
}

export function encode(text: string, encoding: string): Buffer {
  if (encoding === 'UTF-8') return Buffer.from(text)
  if (encoding === 'UTF-16LE') return Buffer.from(`\ufeff${text}`, 'utf16le')
  if (encoding === 'UTF-16BE') return Buffer.from(`\ufeff${text}`, 'utf16le').swap16()
  if (!tables.has(encoding)) tables.set(encoding, tableOf(encoding))
  return Buffer.from(Array.from(text).flatMap((character) => tables.get(encoding).get(character)))
}
