import type { Configuration } from 'electron-builder';

export default {
  appId: 'app.weft.desktop',
  directories: { output: 'dist', buildResources: 'resources' },
  files: ['out/**', '!out/harness/**'],
  // Programs and native add-ons cannot run from inside the archive.
  asarUnpack: ['node_modules/@openai/codex-*/**', 'node_modules/@lydell/**'],
  // The terminal's add-on is built on Node-API, so one binary serves Node and Electron.
  npmRebuild: false,
  publish: null,
  electronFuses: {
    // Each terminal lives in a forked process, which needs the app to run as Node.
    runAsNode: true,
    enableCookieEncryption: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  mac: { target: 'dmg', category: 'public.app-category.developer-tools' },
  win: { target: 'nsis' },
  linux: {
    target: ['AppImage', 'deb'],
    category: 'Development',
    // `weft` is the command line.
    executableName: 'weft-desktop',
    maintainer: 'The Weft project',
  },
  deb: { recommends: ['git'] },
} satisfies Configuration;
