// Pictures of what the server has computed.

export function percent(rate) {
  const value = 100 * rate;
  return `${value > 0 && value < 0.0001 ? value.toExponential(1) : Number(value.toPrecision(3))}%`;
}

/** `bits` is a string of 0s and 1s, and `positions` are those to mark. */
export function drawBits(canvas, bits, positions) {
  const columns = Math.min(bits.length, Math.max(32, 2 ** Math.ceil(Math.log2(bits.length) / 2 + 1)));
  const cell = 2048 / Math.max(columns, 32);
  canvas.width = 2048;
  canvas.height = cell * Math.ceil(bits.length / columns);
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [set, clear, hit, miss] = ["--set", "--clear", "--hit", "--miss"].map((it) => style.getPropertyValue(it));
  const corner = (bit) => [cell * (bit % columns), cell * Math.floor(bit / columns)];

  const side = cell > 8 ? 0.88 * cell : cell;
  [...bits].forEach((value, bit) => {
    pen.fillStyle = value === "1" ? set : clear;
    pen.fillRect(...corner(bit), side, side);
  });
  // Large enough to see from the back of the room, however small the cells are.
  const radius = Math.max(0.4 * cell, 18);
  pen.lineWidth = radius / 2;
  [pen.fillStyle, pen.strokeStyle] = [hit, miss];
  for (const bit of positions) {
    const [x, y] = corner(bit).map((edge) => edge + side / 2);
    pen.beginPath();
    if (bits[bit] === "1") {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    } else {
      for (const slope of [radius, -radius]) {
        pen.moveTo(x - radius, y - slope);
        pen.lineTo(x + radius, y + slope);
      }
      pen.stroke();
    }
  }
}

const PLOT = { width: 640, height: 250, left: 66, right: 616, top: 10, bottom: 222 };

/** Theory as a line and measurements as dots, with a dashed line at the `current` x. */
export function drawCurve(svg, points, current) {
  const add = (tag, attributes, text = "") => {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
    shape.textContent = text;
  };
  const highest = Math.max(...points.flatMap((it) => [it.predicted, it.observed.high]));
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const step = [1, 2, 2.5, 5, 10].map((it) => it * unit).find((it) => 4 * it >= highest);
  const steps = Math.ceil(highest / step);
  const [first, last] = [points[0].x, points.at(-1).x];
  const across = (x) => PLOT.left + 10 + ((PLOT.right - PLOT.left - 10) * (x - first)) / (last - first);
  const up = (rate) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * rate) / (steps * step);

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${PLOT.width} ${PLOT.height}`);
  svg.setAttribute("aria-label", points.map((it) => `${it.x}: ${percent(it.observed.rate)}`).join(", "));
  for (let line = 0; line <= steps; line++) {
    const y = up(line * step);
    add("line", { class: "rule", x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });
    add("text", { x: PLOT.left - 6, y: y + 5, "text-anchor": "end" }, percent(line * step));
  }
  add("line", { class: "here", x1: across(current), x2: across(current), y1: PLOT.top, y2: PLOT.bottom });
  add("polyline", { class: "theory", points: points.map((it) => `${across(it.x)},${up(it.predicted)}`).join(" ") });
  points.forEach(({ x, observed }, index) => {
    add("line", { class: "measured", x1: across(x), x2: across(x), y1: up(observed.low), y2: up(observed.high) });
    add("circle", { class: "measured", cx: across(x), cy: up(observed.rate), r: 2.5 });
    if (last < 1000 || index % 2 === 0) add("text", { x: across(x), y: PLOT.height - 6, "text-anchor": "middle" }, x);
  });
}
