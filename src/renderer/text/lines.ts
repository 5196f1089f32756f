/** Cuts after every `size` lines. Appending to the text changes only the last chunk. */
export function chunkLines(text: string, size: number): string[] {
  return text.match(new RegExp(`(?:[^\\n]*\\n){${size}}|[^]+`, 'g')) ?? [];
}

/** Reads from the end, so the cost doesn't grow with the text. */
export function lastLines(text: string, count: number): string {
  let start = text.length;
  for (let seen = 0; seen < count; seen++) {
    start = start > 0 ? text.lastIndexOf('\n', start - 1) : -1;
  }
  return text.slice(start + 1);
}
