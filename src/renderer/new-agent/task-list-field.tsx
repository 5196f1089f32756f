import { CheckField } from '../ui/field.js';
import type { TaskList } from './task-list.js';

const PREVIEWED_TASKS = 4;

interface TaskListFieldProps {
  list: TaskList;
  value: boolean;
  onChange: (value: boolean) => void;
}

export function TaskListField({ list, value, onChange }: TaskListFieldProps) {
  const { before, after, tasks } = list;
  const hasSharedText = before !== '' || after !== '';
  return (
    <div className="grid gap-1 rounded-lg bg-raised px-2.5 py-2">
      <CheckField
        label={`Start one agent for each of the ${tasks.length} tasks`}
        hint={value && hasSharedText && 'The text around the list goes to every agent.'}
        value={value}
        onChange={onChange}
      />
      {value && (
        <ol aria-label="Tasks" className="list-inside list-decimal text-xs text-dim">
          {tasks.slice(0, PREVIEWED_TASKS).map((task, at) => (
            <li key={at} className="truncate">
              {task}
            </li>
          ))}
          {tasks.length > PREVIEWED_TASKS && (
            <li className="list-none">and {tasks.length - PREVIEWED_TASKS} more</li>
          )}
        </ol>
      )}
    </div>
  );
}
