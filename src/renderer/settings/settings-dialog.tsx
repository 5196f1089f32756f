import { lazy, Suspense } from 'react';

const SettingsForm = lazy(async () => ({
  default: (await import('./settings-form.js')).SettingsForm,
}));

export function SettingsDialog() {
  return (
    <Suspense>
      <SettingsForm />
    </Suspense>
  );
}
