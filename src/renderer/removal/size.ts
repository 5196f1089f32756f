const UNITS = ['kB', 'MB', 'GB', 'TB'];

export function sizeOf(bytes: number): string {
  const step = Math.min(Math.max(Math.floor(Math.log10(bytes) / 3), 1), UNITS.length);
  const amount = bytes / 1000 ** step;
  return `${amount.toFixed(amount < 10 && step > 1 ? 1 : 0)} ${UNITS[step - 1]}`;
}
