/** The guidelines in force, beside the item being judged. */
export function GuidelinesPanel() {
  return null
}
