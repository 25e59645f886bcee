// Draws 2-D vectors, and reports where one was dragged to. Python works out what follows.

const SVG = "http://www.w3.org/2000/svg";

function shape(tag, attributes, text = "") {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

export default function mount({ parentElement, data, setTriggerValue }) {
  const state = (parentElement.arrows ??= { held: null, sent: 0 });
  const svg = parentElement.querySelector("svg") ?? parentElement.appendChild(shape("svg", { viewBox: "-160 -160 320 320", role: "img" }));
  if (!state.held) state.reach = data.reach; // the scale holds still during a drag
  const unit = 140 / state.reach;
  svg.ariaLabel = data.description;
  svg.style.cssText = "display:block;margin:auto;width:100%;max-height:19rem;touch-action:none;user-select:none;font:14px var(--st-font);overflow:visible";

  function draw() {
    const grid = [-2, -1, 0, 1, 2].flatMap((line) => {
      const [at, style] = [line * unit * Math.max(1, Math.floor(state.reach / 2)), { stroke: "gray", opacity: line ? 0.15 : 0.5 }];
      return [shape("line", { x1: -150, x2: 150, y1: at, y2: at, ...style }), shape("line", { y1: -150, y2: 150, x1: at, x2: at, ...style })];
    });
    const arrows = data.arrows.flatMap(({ label, colour, vector, movable }, index) => {
      const [dx, dy] = state.held?.index === index ? state.held.vector : vector;
      const [x, y] = [dx * unit, -dy * unit];
      const turn = `translate(${x} ${y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
      return [
        shape("line", { x2: x, y2: y, stroke: colour, "stroke-width": 3, "stroke-dasharray": movable ? "none" : "5 4" }),
        shape("path", { d: "M3 0 L-10 -6 L-10 6 Z", fill: colour, transform: turn }),
        movable
          ? shape("text", { x, y: y <= 0 ? y - 17 : y + 25, "text-anchor": "middle", fill: "var(--st-text-color)" }, label)
          : shape("text", { x: 150, y: 148, "text-anchor": "end", fill: colour, "font-weight": 700 }, `⇢ ${label}`),
        ...(movable ? [shape("circle", { cx: x, cy: y, r: 14, fill: colour, opacity: 0.22, cursor: "grab", "pointer-events": "all", "data-index": index })] : []),
      ];
    });
    const drawing = shape("g", { "pointer-events": "none" }); // only the handles take the pointer
    drawing.append(...grid, ...arrows);
    svg.replaceChildren(drawing);
  }

  svg.onpointerdown = (event) => {
    const index = Number(event.target.dataset.index ?? -1);
    if (index < 0) return;
    state.held = { index, vector: data.arrows[index].vector, drag: Date.now() }; // one drag is one Undo step
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (!state.held) return;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    state.held.vector = [point.x, -point.y].map((pixels) => Math.round((Math.max(-150, Math.min(150, pixels)) / unit) * 10) / 10);
    draw();
    if (event.timeStamp - state.sent > 200) {
      state.sent = event.timeStamp;
      setTriggerValue("moved", state.held);
    }
  };
  svg.onlostpointercapture = () => {
    setTriggerValue("moved", state.held);
    state.held = null;
  };
  draw();
}
