// Runs in the page. It is plain JavaScript so that it reaches the browser exactly as written.
window.watchForPaint = (holds) => {
  if (holds()) throw new Error(`The page showed this before anything was done: ${holds}`);
  const done = new AbortController();
  const { signal } = done;
  let inputAt;

  for (const type of ['keydown', 'pointerdown', 'beforeinput']) {
    const note = ({ key, timeStamp }) => {
      if (key !== 'Control' && key !== 'Shift') inputAt ??= performance.timeOrigin + timeStamp;
    };
    addEventListener(type, note, { capture: true, signal });
  }

  window.awaitedPaint = new Promise((resolve) => {
    // A new observation is reported after the frame's callbacks and layout, just before its paint.
    const beforePaint = new ResizeObserver(() => {
      beforePaint.disconnect();
      if (!holds()) return;
      done.abort();
      changes.disconnect();
      setTimeout(() => resolve({ inputAt, paintedAt: performance.timeOrigin + performance.now() }));
    });
    const lookInNextFrame = () => beforePaint.observe(document.body);
    const changes = new MutationObserver(lookInNextFrame);
    changes.observe(document.body, {
      attributes: true,
      characterData: true,
      childList: true,
      subtree: true,
    });
    addEventListener('input', lookInNextFrame, { capture: true, signal });
  });
};
