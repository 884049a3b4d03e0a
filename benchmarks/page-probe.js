// Watches the page from outside: its frames, its replies, and when a pointer move reaches the canvas.
const probe = { frames: 0, updates: 0, lags: [], hasNewReply: false, movedAt: null };
probe.origin = performance.timeOrigin;
window.probe = probe;

const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  this.addEventListener("load", () => {
    probe.hasNewReply = true;
  });
  send.call(this, body);
};

window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => {
      probe.hasNewReply = true;
    });
  }
};

// From the start of the navigation.
new MutationObserver(() => {
  if (document.querySelector("#readout[data-state=optimal]")) probe.firstPicture ??= performance.now();
  if (document.body?.dataset.solver) probe.firstLive ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state", "data-solver"] });

addEventListener("pointermove", (event) => {
  probe.movedAt ??= event.timeStamp;
});

const requestFrame = window.requestAnimationFrame;
window.requestAnimationFrame = (paint) =>
  requestFrame((time) => {
    paint(time);
    // Counting starts with the first move, not while the finger is still at rest.
    if (probe.first === null && probe.movedAt === null) return;
    probe.first ??= time;
    probe.last = time;
    probe.frames += 1;
    probe.updates += Number(probe.hasNewReply);
    if (probe.movedAt !== null) probe.lags.push(performance.now() - probe.movedAt);
    Object.assign(probe, { hasNewReply: false, movedAt: null });
  });

/** Resolves once the picture belongs to the scene. */
probe.settled = async () => {
  for (let tries = 0; tries < 1200; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (document.querySelector("#readout[data-state=optimal][data-current=true]")) return;
  }
  throw new Error("the page did not settle");
};

/** Where the scene's last point is on the page. */
probe.lastPoint = async () => {
  const { plots } = await import(new URL("plot/base-plot.js", document.querySelector("[type=module]").src));
  const { marks, surface } = plots.get("input-figure");
  const [[x, y], box] = [marks.at(-1).at, surface.getBoundingClientRect()];
  return [box.x + x, box.y + y];
};
