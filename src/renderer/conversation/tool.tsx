import { Globe, Image, Wrench } from 'lucide-react';
import type { ItemOf } from '../../shared/timeline.js';
import { ExternalLink } from '../ui/external-link.js';
import { Scroller } from '../ui/scroller.js';
import { Pictures } from './pictures.js';
import { Duration, Step, WELL } from './step.js';
import { useFold } from './unfolding.js';

const printed = (label: string, text: string) =>
  text !== '' && (
    <Scroller label={label} className={`${WELL} max-h-72`}>
      <pre data-searched className="whitespace-pre-wrap">
        {text}
      </pre>
    </Scroller>
  );

export function Tool({ item }: { item: ItemOf<'tool'> }) {
  const { state, text } = item;
  const row = { fold: useFold(item.id), state, title: <span data-searched>{item.label}</span> };
  switch (item.purpose) {
    case 'call':
      return (
        <Step {...row} icon={Wrench} aside={<Duration ms={item.durationMs} />}>
          {(item.input || text) && (
            <>
              {printed('Arguments', item.input)}
              {printed('Result', text)}
            </>
          )}
        </Step>
      );
    case 'web':
      return (
        <Step {...row} icon={Globe}>
          {item.links.length > 0 && (
            <ul className="pl-5.5">
              {item.links.map(({ title, url }, at) => (
                <li key={at} data-searched className="truncate py-0.5">
                  <ExternalLink href={url}>{title}</ExternalLink>
                </li>
              ))}
            </ul>
          )}
        </Step>
      );
    case 'image':
      return (
        <>
          <Step {...row} icon={Image}>
            {printed('Description', text)}
          </Step>
          <Pictures paths={item.images} className="pl-5.5" />
        </>
      );
  }
}
