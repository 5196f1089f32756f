// Built-ins that Electron 45 has and the stand-in runtime, on Node 18, lacks.
URL.canParse ??= (url) => {
  try {
    return Boolean(new URL(url));
  } catch {
    return false;
  }
};
