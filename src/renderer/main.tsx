import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.js';
import { followLaunch } from './app/launch.js';
import { Contained } from './ui/contained.js';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element.');

followLaunch();
createRoot(root).render(
  <StrictMode>
    <Contained what="Weft">
      <App />
    </Contained>
  </StrictMode>,
);
