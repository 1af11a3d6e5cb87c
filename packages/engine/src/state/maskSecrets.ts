/** Replaces credentials in free text. */
export function maskSecrets(text: string): string {
  return text.replace(/\b(Bearer )[\w.~+/=-]{16,}/g, '$1[masked]');
}
