// For each page position, whether the plot's canvas shows a theme colour within `reach` pixels.
async (surface, [name, pixels, reach]) => {
  await new Promise(requestAnimationFrame);
  const canvas = surface.parentElement.querySelector("canvas");
  canvas.style.color = `var(--${name})`;
  const wanted = getComputedStyle(canvas).color.match(/\d+/g).map(Number);
  // Tints are flat and close to each other; thin lines are blended with what lies behind them.
  const tolerance = name.includes("-") ? 6 : 70;
  const box = canvas.getBoundingClientRect();
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
    willReadFrequently: true,
  });
  copy.drawImage(canvas, 0, 0);
  const size = Math.round(2 * reach * devicePixelRatio);
  return pixels.map(([x, y]) => {
    const corner = [x - box.left - reach, y - box.top - reach].map((v) => Math.round(v * devicePixelRatio));
    const { data } = copy.getImageData(...corner, size, size);
    const matches = (start) =>
      wanted.every((value, part) => Math.abs(data[start + part] - value) <= tolerance);
    return data.some((alpha, index) => index % 4 === 3 && alpha > 150 && matches(index - 3));
  });
};
