/**
 * Finds text that is cut off or overprinted: in HTML, MathML, SVG, the plots' canvases and exported figures.
 * Returns one sentence for each fault. See clipped_text.py for the options.
 */
async ({ within, unscrolled, figure }) => {
  /** Pixels that may be lost or shared, since boxes are rounded and glyphs do not fill their corners. */
  const SLACK = 1.5;
  /** What is meant to lie over the page for a while. */
  const FLOATING = "dialog, [popover], .menu, .tooltip, #notice";
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const [faults, runs, styles, range] = [new Set(), [], new Map(), document.createRange()];

  const styleOf = (node) => styles.get(node) ?? styles.set(node, getComputedStyle(node)).get(node);
  const fontOf = (style) => `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const plain = ({ left, top, right, bottom }) => ({ left, top, right, bottom });
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isSolid = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const lostAcross = (box, frame) => Math.max(frame.left - box.left, box.right - frame.right) > SLACK;
  const lostDown = (box, frame) => Math.max(frame.top - box.top, box.bottom - frame.bottom) > SLACK;
  const nameOf = (node) => {
    const own = node.id ? `#${node.id}` : [node.localName, ...node.classList].slice(0, 2).join(".");
    const holder = !node.id && node.closest("[id]");
    return holder ? `#${holder.id} ${own}` : own;
  };
  const quote = ({ text, node }) => `“${text.trim().replace(/\s+/g, " ").slice(0, 40)}” (${nameOf(node)})`;
  const measure = (text, font) => Object.assign(ruler, { font }).measureText(text);

  function isShown(node) {
    let boxed = node;
    while (styleOf(boxed).display === "contents") boxed = boxed.parentElement;
    if (!boxed.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (let each = node; each; each = each.parentElement)
      if (styleOf(each).clipPath === "inset(50%)") return false;
    return !node.closest("details:not([open])") || Boolean(node.closest("summary"));
  }

  /** A line's box is as tall as its font, and most letters are far shorter. */
  function inkOf(box, text, style) {
    const size = measure(text, fontOf(style));
    const scale = box.height / (size.fontBoundingBoxAscent + size.fontBoundingBoxDescent);
    const baseline = box.top + scale * size.fontBoundingBoxAscent;
    return {
      ...plain(box),
      top: baseline - scale * size.actualBoundingBoxAscent,
      bottom: baseline + scale * size.actualBoundingBoxDescent,
    };
  }

  function addText(source) {
    const [node, text] = [source.parentElement, source.data];
    if (!/[^\s\p{Cf}]/u.test(text) || node.closest("select, textarea") || !isShown(node)) return;
    range.selectNodeContents(source);
    const lines = node instanceof MathMLElement ? [node.getBoundingClientRect()] : range.getClientRects();
    const isUpright = !(node instanceof SVGElement) || Math.abs(node.getScreenCTM?.()?.b ?? 0) < 0.01;
    const hasLine = isUpright && !(node instanceof MathMLElement) && styleOf(node).writingMode[0] === "h";
    for (const line of lines)
      if (line.width && line.height)
        runs.push({ node, text, source, box: hasLine ? inkOf(line, text, styleOf(node)) : plain(line) });
  }

  function addField(node) {
    const style = styleOf(node);
    const text =
      node.localName === "select" ? node.selectedOptions[0]?.label : node.value || node.placeholder;
    if (!text || !isShown(node)) return;
    const arrow = node.localName === "select" && style.appearance !== "none" ? 16 : 0;
    const [before, after] = [style.paddingLeft, style.paddingRight].map(Number.parseFloat);
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const [middle, half] = [(top + bottom) / 2, 0.35 * Number.parseFloat(style.fontSize)];
    const box = { left: left + before, right: right - after, top: middle - half, bottom: middle + half };
    runs.push({ node, text, source: node, box });
    const isCut = measure(text, fontOf(style)).width > node.clientWidth - before - after - arrow + SLACK;
    if (isCut && node !== document.activeElement)
      faults.add(`${quote({ text, node })} is wider than its field`);
  }

  /** Draws each plot again for the figure recorder, and notes where its labels fall. */
  async function addCanvasLabels(root) {
    const base = document.querySelector("link[href$='/plot/base-plot.js']")?.href;
    if (!base) return;
    const [{ plots }, { Painter }, { Recorder }] = await Promise.all(
      ["base-plot.js", "painter.js", "../figure/recorder.js"].map((path) => import(new URL(path, base))),
    );
    for (const plot of plots.values()) {
      const { canvas: node, size, surface } = plot;
      if (!size || !root.contains(node) || !isShown(node)) continue;
      const [recorder, frame] = [new Recorder(), surface.getBoundingClientRect()];
      recorder.fillText = (text, x, y) => {
        const { font, textAlign, textBaseline, matrix, globalAlpha } = recorder;
        const ink = Object.assign(ruler, { font, textAlign, textBaseline }).measureText(text);
        Object.assign(ruler, { textAlign: "left", textBaseline: "alphabetic" });
        const corners = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight].flatMap((across) =>
          [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent].map((down) =>
            matrix.transformPoint({ x: across, y: down }),
          ),
        );
        const [xs, ys] = [corners.map((at) => frame.x + at.x), corners.map((at) => frame.y + at.y)];
        const box = {
          left: Math.min(...xs),
          right: Math.max(...xs),
          top: Math.min(...ys),
          bottom: Math.max(...ys),
        };
        // A label of something that is out of view is not missed.
        if (!globalAlpha || !isSolid(common(box, frame))) return;
        runs.push({ node, text, source: box, box });
        if (lostAcross(box, frame) || lostDown(box, frame))
          faults.add(`${quote({ text, node })} is cut by the edge of its plot`);
      };
      plot.drawWith(new Painter(recorder, size, plot.style), plot.store.state, size);
    }
  }

  function svgFrameOf(node, style) {
    const clip = /#([^")]+)/.exec(style.clipPath)?.[1];
    if (!clip && !(node instanceof SVGSVGElement && style.overflowX !== "visible")) return null;
    if (!clip && !node.ownerSVGElement)
      return { ...plain(node.getBoundingClientRect()), x: "clip", y: "clip" };
    const { x, y, width, height } = clip
      ? node.getRootNode().getElementById(clip).firstElementChild.getBBox()
      : Object.fromEntries(["x", "y", "width", "height"].map((name) => [name, node[name].baseVal.value]));
    const matrix = DOMMatrix.fromMatrix((clip ? node : node.ownerSVGElement).getScreenCTM());
    const [from, to] = [
      matrix.transformPoint({ x, y }),
      matrix.transformPoint({ x: x + width, y: y + height }),
    ];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y, x: "clip", y: "clip" };
  }

  /** The box that a node confines its content to, and how in each direction. */
  function frameOf(node) {
    const style = styleOf(node);
    if (node instanceof SVGElement) return svgFrameOf(node, style);
    const [x, y] = [style.overflowX, style.overflowY];
    if ((x === "visible" && y === "visible") || ["inline", "contents"].includes(style.display)) return null;
    const box = node.getBoundingClientRect();
    const [left, top] = [box.left + node.clientLeft, box.top + node.clientTop];
    const scrolls =
      ["auto", "scroll"].includes(y) &&
      style.scrollbarWidth !== "none" &&
      node.clientHeight > 2 * Number.parseFloat(style.fontSize) &&
      !(unscrolled && node.matches(unscrolled));
    return {
      left,
      top,
      right: left + node.clientWidth,
      bottom: top + node.clientHeight,
      x,
      y: scrolls ? "reach" : y,
    };
  }

  /** Reports what cuts the run, and notes the part of it that shows in each scrolling box around it. */
  function followOutwards(run) {
    let [box, position] = [run.box, "static"];
    /** Where the run is once each scrolling box has been scrolled to it. */
    let reached = box;
    run.parts = new Map();
    for (let node = run.node; node && node !== document.body; node = node.parentElement) {
      const style = styleOf(node);
      const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
      if (escapes && style.transform === "none") continue;
      position = node.matches(":modal, :popover-open") ? "fixed" : style.position;
      const frame = node.matches("canvas, input, select") ? null : frameOf(node);
      if (!frame) continue;
      if (frame.y === "reach") {
        run.parts.set(node, box);
        const top = frame.top - node.scrollTop;
        if (lostDown(reached, { top, bottom: top + node.scrollHeight }))
          faults.add(`${quote(run)} is beyond the scroll of ${nameOf(node)}`);
        reached = { ...reached, top: frame.top, bottom: frame.top + 1 };
      }
      const isAcross = frame.x !== "visible" && lostAcross(reached, frame);
      const isDown = !["visible", "reach"].includes(frame.y) && lostDown(reached, frame);
      if (figure && node.matches("g:not(.panel, .legend)") && !isSolid(common(box, frame))) return;
      if (isAcross || isDown) {
        faults.add(`${quote(run)} is cut ${isAcross ? "at the side" : "above or below"} by ${nameOf(node)}`);
        if (!isSolid(common(box, frame))) return;
        reached = common(reached, frame);
      }
      box = common(box, frame);
    }
    run.parts.set(document, box);
    if (figure) return;
    const page = document.documentElement;
    if (lostAcross(reached, { left: -scrollX, right: windowWidth - scrollX }))
      faults.add(`${quote(run)} is beyond the side of the window`);
    const isLocked = [page, document.body].some((each) =>
      ["hidden", "clip"].includes(styleOf(each).overflowY),
    );
    const bottom = isLocked || position === "fixed" ? innerHeight : page.scrollHeight - scrollY;
    if (lostDown(reached, { top: -scrollY, bottom }))
      faults.add(`${quote(run)} is above or below the window`);
  }

  /** Whether the upper one is on a menu, a dialog or a sticky heading with a background of its own. */
  function floatsOver(upper, lower) {
    for (let node = upper.node; node && !node.contains(lower.node); node = node.parentElement) {
      const { position, backgroundColor } = styleOf(node);
      const floats = node.matches(FLOATING) || ["sticky", "fixed"].includes(position);
      if (floats && backgroundColor !== "rgba(0, 0, 0, 0)") return true;
    }
    return false;
  }

  function compare(one, other) {
    if (one.source === other.source) return;
    const shared = [...one.parts.keys()].find((node) => other.parts.has(node));
    if (!shared || !isSolid(common(one.parts.get(shared), other.parts.get(shared)))) return;
    // The browser sets a formula's own accents, scripts and limits close together.
    const formula = one.node.closest("mover, munder, munderover, msub, msup, msubsup");
    if (formula?.contains(other.node) || floatsOver(one, other) || floatsOver(other, one)) return;
    faults.add(`${quote(one)} and ${quote(other)} overprint`);
  }

  await document.fonts.ready;
  // A phone's browser widens its window to hold a page that is too wide.
  const windowWidth = Math.min(document.documentElement.clientWidth, innerWidth);
  let root = document.querySelector(within ?? ":modal") ?? (within ? null : document.body);
  if (figure) {
    root = Object.assign(document.createElement("div"), { id: "figure" });
    const svg = new DOMParser().parseFromString(figure, "image/svg+xml").documentElement;
    // One pixel for each of the figure's own units.
    for (const side of ["width", "height"]) svg.setAttribute(side, svg.viewBox.baseVal[side]);
    Object.assign(root.style, { all: "initial", position: "fixed", left: 0, top: 0 });
    root.append(svg);
    // A shadow tree keeps the page's styles away from the figure's class names.
    document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" }).append(root);
  }
  if (!root) throw new Error(`Nothing matches ${within}.`);
  if (!figure) await addCanvasLabels(root);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) addText(walker.currentNode);
  for (const node of root.querySelectorAll("select, input"))
    if (["select-one", "text", "number", "search"].includes(node.type)) addField(node);
  if (!runs.length) faults.add("There is no text at all");
  for (const run of runs) followOutwards(run);
  runs.sort((a, b) => a.box.top - b.box.top);
  for (const [index, run] of runs.entries())
    for (let next = index + 1; runs[next]?.box.top < run.box.bottom; next++) compare(run, runs[next]);
  if (figure) root.getRootNode().host.remove();
  else if (document.documentElement.scrollWidth > windowWidth + 1)
    faults.add("The page is wider than the window");
  return [...faults];
};
