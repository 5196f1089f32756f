// Runs in the page before React, which reports each commit to this hook even in a production build.
(() => {
  const PERFORMED_WORK = 1;
  const COMPONENT_TAGS = new Set([0, 1, 11, 15]);

  function rendersUnder(parent) {
    let count = 0;
    // A subtree that React skipped keeps its children, and their flags from an earlier commit.
    if (parent.child === parent.alternate?.child) return count;
    for (let fiber = parent.child; fiber; fiber = fiber.sibling) {
      if (COMPONENT_TAGS.has(fiber.tag) && fiber.flags & PERFORMED_WORK) count++;
      count += rendersUnder(fiber);
    }
    return count;
  }

  globalThis.renders = 0;
  globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: (_renderer, root) => (globalThis.renders += rendersUnder(root.current)),
  };
})();
