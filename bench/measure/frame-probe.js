// Runs in the page. It is plain JavaScript so that it reaches the browser exactly as written.
(() => {
  const seenAt = {};
  const gaps = [];
  let longTasks = 0;
  let lastFrame;

  new PerformanceObserver((list) => (longTasks += list.getEntries().length)).observe({
    type: 'longtask',
  });

  function noteNewMarks(text, now) {
    for (let at = text.lastIndexOf('§'); at > 0; at = text.lastIndexOf('§', at - 1)) {
      const mark = text.slice(at, at + 4);
      if (mark in seenAt) return;
      seenAt[mark] = now;
    }
  }

  // A new observation is reported after the frame's callbacks and layout, just before its paint.
  const beforePaint = new ResizeObserver(() => {
    const now = Date.now();
    for (const tile of document.querySelectorAll('article')) noteNewMarks(tile.textContent, now);
    beforePaint.disconnect();
  });

  requestAnimationFrame(function onFrame(time) {
    if (lastFrame !== undefined) gaps.push(time - lastFrame);
    lastFrame = time;
    beforePaint.observe(document.body);
    requestAnimationFrame(onFrame);
  });

  window.readFrameProbe = () => ({ seenAt, gaps, longTasks });
})();
