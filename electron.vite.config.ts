import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const commonJs = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: 'chunks/[name]-[hash].cjs',
} as const;

export default defineConfig({
  main: {
    // Keeps ws from loading its optional native add-ons.
    define: { 'process.env.WS_NO_BUFFER_UTIL': '1', 'process.env.WS_NO_UTF_8_VALIDATE': '1' },
    build: {
      target: 'node20',
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          desktop: 'src/main/desktop/main.ts',
          cli: 'src/main/cli/main.ts',
          // Beside the host's chunk, as they are beside the source that starts them.
          'chunks/pty-keeper': 'src/main/workspace/pty-keeper.cjs',
          'chunks/measure-worker': 'src/main/workspace/measure-worker.cjs',
        },
        external: ['bufferutil', 'utf-8-validate', '@lydell/node-pty'],
        // Less for each command to read, while a stack trace keeps its names.
        output: { ...commonJs, minify: { mangle: false, compress: false } },
      },
    },
  },
  preload: {
    build: { externalizeDeps: false, rolldownOptions: { output: commonJs } },
  },
  renderer: {
    plugins: [react(), tailwindcss()],
    // The highlighting worker loads languages on demand.
    worker: { format: 'es' },
    build: {
      minify: true,
      // An inlined font would need `data:` in the content security policy.
      assetsInlineLimit: 0,
      // The page is read from the user's own disk, and the default is meant for a network.
      chunkSizeWarningLimit: 1000,
      // The page shares files with schemas that only the host uses, and so need not load zod.
      rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } },
    },
  },
});
