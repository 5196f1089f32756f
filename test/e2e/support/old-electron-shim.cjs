// Built-ins that Electron 45 has and the stand-in runtime, on Node 18, lacks.
Object.assign(URL, {
  canParse(url, base) {
    try {
      return Boolean(new URL(url, base));
    } catch {
      return false;
    }
  },
});
