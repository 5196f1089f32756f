import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { reportRefusal } from '../app/refusals.js';

/**
 * A component whose code is loaded when it is first shown. It stands in for `lazy`, since React
 * holds back for 300 ms whatever has once been suspended.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder: ReactNode = null,
): ComponentType<Props> {
  const useLoaded = create<{ Loaded?: ComponentType<Props> }>(() => ({}));
  return function OnDemand(props: Props) {
    const { Loaded } = useLoaded();
    useEffect(
      () => reportRefusal(load().then((module) => useLoaded.setState({ Loaded: module.default }))),
      [],
    );
    return Loaded ? <Loaded {...props} /> : placeholder;
  };
}
