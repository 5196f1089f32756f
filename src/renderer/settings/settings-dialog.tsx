import { lazy, Suspense } from 'react';

const SettingsForm = lazy(() => import('./settings-form.js'));

export function SettingsDialog() {
  return (
    <Suspense>
      <SettingsForm />
    </Suspense>
  );
}
