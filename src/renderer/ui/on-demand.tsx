import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';

export class MissingCodeError extends Error {
  constructor() {
    super('Its code did not load. Reload, and if Weft has quit or been updated, start it again.');
  }
}

/**
 * A component whose code is loaded when it is first shown. It stands in for `lazy`, since React
 * holds back for 300 ms whatever has once been suspended.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder: ReactNode = null,
): ComponentType<Props> {
  const useLoaded = create<{ Loaded?: ComponentType<Props>; isMissing?: boolean }>(() => ({}));
  return function OnDemand(props: Props) {
    const { Loaded, isMissing } = useLoaded();
    useEffect(() => {
      load().then(
        (module) => useLoaded.setState({ Loaded: module.default }),
        () => useLoaded.setState({ isMissing: true }),
      );
    }, []);
    if (isMissing) throw new MissingCodeError();
    return Loaded ? <Loaded {...props} /> : placeholder;
  };
}
