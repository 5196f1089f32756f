import type {
  Answer,
  Approval,
  Ask,
  Choice,
  Form,
  FormField,
  Questions,
} from '../../../shared/ask.js';
import type { FileEdit } from '../../../shared/timeline.js';
import { ask } from '../terminal/dialogue.js';
import { painterFor, tell } from '../terminal/output.js';
import { exact, indent, oneLine, plain } from '../terminal/text.js';

const BOOLEAN_OPTIONS = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

const FORM_CHOICES = [
  { id: 'fill', label: 'Fill it in', grants: null },
  { id: 'deny', label: 'Deny', grants: null },
];

const tellHeading = (text: string) =>
  tell(`\n${painterFor(process.stderr)(['bold', 'yellow'], oneLine(text))}`);

/** The margin keeps an agent's text from passing for Weft's own. */
const quote = (text: string) => tell(indent(exact(text), '  │ '));

function tellOptions(labels: string[]) {
  for (const [at, label] of labels.entries()) tell(`  ${at + 1}. ${exact(oneLine(label))}`);
}

const numbered = <T>(options: T[], typed: string): T | undefined =>
  /^\d+$/.test(typed.trim()) ? options[Number(typed) - 1] : undefined;

/** There is no default, so that a stray Enter allows nothing. */
function choose(choices: Choice[], signal: AbortSignal): Promise<string> {
  tellOptions(choices.map(({ label, grants }) => (grants ? `${label} (${grants})` : label)));
  const prompt = `Choose 1-${choices.length}: `;
  return ask({ prompt, signal, parse: (line) => numbered(choices, line)?.id });
}

const describeEdit = ({ change, path, movedTo, diff }: FileEdit) =>
  `${change} ${path}${movedTo ? ` → ${movedTo}` : ''}\n${diff.trimEnd()}`;

async function approve(approval: Approval, signal: AbortSignal): Promise<Answer> {
  const { title, reason, command, cwd, files, access, link, choices } = approval;
  tellHeading(title);
  if (reason) tell(`  Its reason: ${oneLine(reason)}`);
  if (command) quote(command);
  for (const file of files) quote(describeEdit(file));
  if (cwd) tell(indent(exact(`In ${cwd}`)));
  if (link) tell(indent(exact(`Visit ${link}`)));
  for (const line of access) tell(indent(exact(line)));
  return { choiceId: await choose(choices, signal) };
}

async function reply({ questions }: Questions, signal: AbortSignal): Promise<Answer> {
  const replies = new Map<string, string>();
  for (const { id, text, secret, options } of questions) {
    tellHeading(text);
    tellOptions(options.map(({ label, description }) => `${label}: ${description}`));
    const prompt = options.length > 0 ? 'A number, or your own answer: ' : 'Your answer: ';
    const parse = (line: string) => numbered(options, line)?.label ?? (line.trim() || undefined);
    replies.set(id, await ask({ prompt, parse, secret, signal }));
  }
  return { replies: Object.fromEntries(replies) };
}

function fillField(field: FormField, signal: AbortSignal): Promise<string> {
  const { type, label, hint, required, initial } = field;
  const options = type === 'boolean' ? BOOLEAN_OPTIONS : field.options;
  tell(oneLine(`${label}${required ? '' : ' (optional)'}${hint ? `: ${hint}` : ''}`));
  tellOptions(options.map((option) => option.label));
  function parse(line: string) {
    if (line.trim() === '') return required && initial === '' ? undefined : initial;
    if (options.length === 0) return line.trim();
    const picks = type === 'choices' ? line.split(/[\s,]+/).filter(Boolean) : [line];
    const values = picks.map((pick) => numbered(options, pick)?.value);
    return values.includes(undefined) ? undefined : values.join('\n');
  }
  const wanted = type === 'choices' ? 'Numbers' : options.length > 0 ? 'A number' : 'Your answer';
  return ask({ prompt: `${wanted}${initial && ` [${oneLine(initial)}]`}: `, parse, signal });
}

async function fillIn({ title, fields }: Form, signal: AbortSignal): Promise<Answer> {
  tellHeading(title);
  tell(indent(plain(`It asks for: ${fields.map(({ label }) => label).join(', ')}`)));
  if ((await choose(FORM_CHOICES, signal)) === 'deny') return { choiceId: 'deny' };
  const replies = new Map<string, string>();
  for (const field of fields) {
    const value = await fillField(field, signal);
    if (value !== '') replies.set(field.id, value);
  }
  return { replies: Object.fromEntries(replies) };
}

export function putToUser(open: Ask, signal: AbortSignal): Promise<Answer> {
  switch (open.kind) {
    case 'approval':
      return approve(open, signal);
    case 'questions':
      return reply(open, signal);
    case 'form':
      return fillIn(open, signal);
  }
}
