/** One line, in a flex box. It keeps the number at its end, by which attempts are told apart. */
export function Title({ children: title }: { children: string }) {
  const number = / \(\d+\)$/.exec(title);
  return (
    <>
      <span className="truncate">{title.slice(0, number?.index)}</span>
      {number && <span className="shrink-0 whitespace-pre">{number[0]}</span>}
    </>
  );
}
