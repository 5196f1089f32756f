import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** The entry and all that its declarations import. The rest would bring in Codex's protocol. */
const PUBLIC_MODULES = ['index', 'adapter', 'errors', 'types'];

const declarations: Plugin = {
  name: 'harness-declarations',
  writeBundle({ dir = '' }) {
    const emitted = mkdtempSync(join(tmpdir(), 'weft-declarations-'));
    const tsc = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.harness.json'];
    try {
      execFileSync(process.execPath, [...tsc, '--outDir', emitted], { stdio: 'inherit' });
      for (const name of PUBLIC_MODULES) {
        copyFileSync(join(emitted, 'main/harness', `${name}.d.ts`), join(dir, `${name}.d.ts`));
      }
    } finally {
      rmSync(emitted, { recursive: true, force: true });
    }
  },
};

export default defineConfig({
  plugins: [declarations],
  publicDir: false,
  build: {
    target: 'node20',
    outDir: 'out/harness',
    minify: false,
    lib: { entry: 'src/main/harness/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: /^node:/ },
  },
});
