export function ErrorText({ children }: { children: string | null }) {
  if (children === null) return null;
  return (
    <p role="alert" className="whitespace-pre-wrap text-bad">
      {children}
    </p>
  );
}
