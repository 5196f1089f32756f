export function DemoLabel() {
  return (
    <span
      title="Codex, git and the commands are real. The model's replies come from a script."
      className="shrink-0 rounded-full border border-accent/50 px-2 text-xs text-accent"
    >
      Demo, scripted
    </span>
  );
}
