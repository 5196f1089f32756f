import { useState } from 'react';
import type { Skill } from '../../shared/codex-settings.js';
import { useFleet, useHost } from '../host/use-host.js';
import { ErrorText } from '../ui/error-text.js';
import { CheckField, SelectField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { useAction } from '../ui/use-action.js';
import { useAnswer } from '../ui/use-answer.js';
import { Rows } from './rows.js';

const SCOPES = { user: 'Yours', repo: 'Project', system: 'Built in', admin: 'Organisation' };

function SkillRow({ skill, projectId }: { skill: Skill; projectId?: string }) {
  const { api } = useHost();
  const { run, error } = useAction();
  const [isEnabled, setEnabled] = useState(skill.enabled);

  function choose(enabled: boolean) {
    setEnabled(enabled);
    run(() =>
      api.codexSettings.enableSkill({ projectId, path: skill.path, enabled }).catch((cause) => {
        setEnabled(!enabled);
        throw cause;
      }),
    );
  }

  return (
    <li className="grid grid-cols-[1fr_auto] gap-x-3">
      <CheckField
        label={skill.name}
        hint={<span className="line-clamp-2">{skill.description}</span>}
        value={isEnabled}
        onChange={choose}
      />
      <span title={skill.path} className="text-xs text-dim">
        {SCOPES[skill.scope]}
      </span>
      <ErrorText>{error}</ErrorText>
    </li>
  );
}

export function Skills() {
  const { api } = useHost();
  const projects = useFleet((fleet) => fleet.projects);
  const [projectId, setProjectId] = useState(projects[0]?.id);
  const { answer, ...asking } = useAnswer(projectId ?? '', () =>
    api.codexSettings.skills({ projectId }),
  );
  return (
    <>
      <p className="text-dim">
        A change is saved in your Codex configuration at once, so it holds for the Codex CLI too.
      </p>
      {projects.length > 1 && (
        <SelectField
          label="With the skills of"
          value={projectId ?? ''}
          options={projects.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setProjectId}
        />
      )}
      <Rows label="Skills">
        {answer?.skills.map((skill) => (
          <SkillRow key={skill.path} skill={skill} projectId={projectId} />
        ))}
        {answer?.faults.map(({ path, message }) => (
          <li key={path} className="text-xs text-bad">
            Codex cannot read {path}: {message}
          </li>
        ))}
      </Rows>
      {!answer && <Reading what="the skills" {...asking} />}
    </>
  );
}
