const MAX_NAMED = 5;

/** The first use of a locale takes 10 ms, which a start can mostly do without. */
const grouped = (count: number) => (count < 1000 ? count : count.toLocaleString('en-US'));

/** Such as "1 file" and "1,200 files". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** Such as "a and b", or the first few "and 7 more". */
export function nameSome(names: string[]): string {
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat('en').format([...names.slice(0, MAX_NAMED), ...more]);
}
