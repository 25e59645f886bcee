// The stage: draws what views/stage.py worked out, and steps through it. Text only ever enters as text nodes.

const SVG = "http://www.w3.org/2000/svg";
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const PLAY_MS = 2400;

function el(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function sentence(spans, labels) {
  return spans.flatMap(({ text, key, implied, new: isNew }) => {
    if (!key) return [text];
    const word = el("span", `word${isNew ? " new" : ""}${implied ? " implied" : ""}`, text);
    word.dataset.key = key;
    if (isNew || implied) word.title = implied ? labels.implied : labels.newWord;
    return [word];
  });
}

function build(data) {
  const { labels } = data;
  const rows = data.rows.map((row) => {
    const card = el("div", "card", el("span", "number", row.number), el("bdi", "text", ...sentence(row.spans, labels)));
    if (row.tag) card.append(el("span", "tag", row.tag));
    const head = el("th", "", card);
    head.scope = "row";
    const cells = data.hops.map(() => el("div", "cell"));
    return { card, cells, node: el("tr", row.kind, head, ...cells.map((cell) => el("td", "", cell))) };
  });
  const heads = data.hops.map((hop) => el("th", "hop", hop.name));
  const question = el("div", "question", el("span", "label", labels.question), el("bdi", "", ...sentence(data.question, labels)));
  const arcs = document.createElementNS(SVG, "svg");
  arcs.setAttribute("aria-hidden", "true");
  const table = el("table", "", el("thead", "", el("tr", "", el("th", "label", labels.memory), ...heads)), el("tbody", "", ...rows.map((row) => row.node)));
  const scale = el("span", "scale");
  const legend = el("div", "legend", scale, el("span", "", `★ ${labels.winner}`));
  if (data.newWords) legend.append(el("span", "new", labels.newWord));
  if (data.impliedWords) legend.append(el("span", "implied", labels.implied));
  const board = el("div", "board", arcs, question, table, legend);

  const [seeks, answer, ranking, verdict] = ["seeks", "result", "ranking", "verdict"].map((name) => el("div", name));
  const side = el(
    "div", "side",
    el("div", "panel seeking", el("span", "label", labels.seeking), seeks),
    el("div", "panel answer", el("span", "label", labels.answer), answer, verdict, ranking),
  );
  const [back, play, next] = ["back", "play", "next"].map((name) => el("button", name, labels[name]));
  const dots = data.steps.map((step) => {
    const dot = el("button", `dot at-${step.phase}`);
    dot.title = dot.ariaLabel = step.name;
    dot.tabIndex = -1;
    return dot;
  });
  const caption = el("p", "caption");
  caption.ariaLive = "polite";
  const bar = el("div", "bar", caption, el("div", "controls", el("div", "buttons", back, play, next), el("div", "dots", ...dots)));
  const root = el("section", `stage ${data.hard ? "hard" : "soft"}`, bar, el("div", "scene", board, side));
  root.ariaLabel = labels.stage;
  root.style.setProperty("--rows", rows.length);
  root.dataset.answer = data.answer;
  return { root, rows, heads, question, board, arcs, scale, seeks, answer, ranking, verdict, back, play, next, dots, caption };
}

function paint(view, data, index) {
  const { hop: current, phase, name, caption } = data.steps[index];
  const hop = data.hops[current];
  const done = phase === "answer";
  const weighed = current - (phase === "score"); // the last hop whose weights are known
  view.root.dataset.phase = phase;
  view.caption.replaceChildren(el("strong", "", name), caption);
  view.back.disabled = index === 0;
  view.next.disabled = done;
  view.dots.forEach((dot, i) => dot.classList.toggle("reached", i <= index));
  view.heads.forEach((head, h) => head.classList.toggle("active", h === current && !done));
  view.scale.textContent = phase === "score" ? data.labels.scores : data.labels.weights;

  view.rows.forEach(({ card, cells }, r) => {
    cells.forEach((cell, h) => {
      const value = h > current ? null : data.hops[h][h > weighed ? "scores" : "weights"][r];
      const wins = h <= weighed && data.hops[h].top === r;
      cell.textContent = value ? (wins ? "★ " : "") + value.text : "";
      cell.className = `cell${h > weighed ? " score" : ""}${value?.fill < 0 ? " below" : ""}${wins ? " wins" : ""}`;
      cell.style.setProperty("--fill", Math.abs(value?.fill ?? 0));
    });
    const lit = done ? data.hops : weighed === current && hop ? [hop] : [];
    card.style.setProperty("--fill", Math.max(0, ...lit.map((h) => h.weights[r]?.fill ?? 0)));
  });

  const sought = done ? data.hops : hop ? [hop] : [];
  const mark = (node, keys) => node.querySelectorAll(".word").forEach((word) => word.classList.toggle("sought", keys.includes(word.dataset.key)));
  mark(view.question, sought.flatMap((h) => h.keys));
  view.rows.forEach(({ card }, r) => mark(card, sought.filter((h) => !done || data.hops.some((other) => other.top === r)).flatMap((h) => h.keys)));

  const chain = [...new Set(data.hops.slice(0, current + 1).map((h) => h.seeks))].filter(Boolean);
  view.seeks.replaceChildren(...(chain.length ? chain.map((word) => el("bdi", "chip", word)) : [el("span", "blank", "…")]));
  view.answer.replaceChildren(el("bdi", done ? "" : "blank", done ? data.answer : "?"));
  view.answer.classList.toggle("unsure", done && data.unsure);
  if (done && data.unsure) view.answer.append(el("small", "", data.labels.guess));
  view.verdict.textContent = done ? { true: "✓ ", false: "✗ ", null: "" }[data.right] + data.verdict : phase === "update" ? data.labels.soFar : "";
  view.verdict.dataset.right = done ? data.right : null;
  view.ranking.replaceChildren(
    ...(done || phase === "update" ? hop.ranking : []).map(({ word, text, fill }) => {
      const line = el("div", "candidate", el("bdi", "", word), el("span", "", text));
      line.style.setProperty("--fill", fill);
      return line;
    }),
  );
  drawArcs(view, data.hops.slice(0, weighed + 1).filter((h) => h.found));
}

// The path of the search: from the question to the first fact found, and on to the next.
function drawArcs(view, hops) {
  const origin = view.board.getBoundingClientRect().top;
  const stops = [view.question, ...hops.map((hop) => view.rows[hop.top].card)].map((node) => {
    const box = node.getBoundingClientRect();
    return box.top + box.height / 2 - origin;
  });
  view.arcs.replaceChildren(
    ...hops.flatMap((_, i) => {
      if (stops[i] === stops[i + 1]) return [];
      const [from, to, bulge] = [stops[i] + (i ? 5 : 0), stops[i + 1] - 5, -4 + 7 * Math.min(i, 2)];
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", `M30 ${from} C${bulge} ${from} ${bulge} ${to} 28 ${to} m-6 -5 l6 5 l-6 5`);
      return [path];
    }),
  );
}

export default function mount({ parentElement, data, key }) {
  parentElement.stopStage?.();
  const stop = new AbortController();
  const view = build(data);
  const old = parentElement.querySelector(".stage");
  if (old) old.replaceWith(view.root);
  else parentElement.append(view.root);

  // A step is a number, or "end", so that an edit which changes the number of hops stays on the answer.
  const last = data.steps.length - 1;
  const kept = window.stageStep ?? { scene: data.scene, step: new URLSearchParams(location.search).get("step") };
  let wanted = kept.scene === data.scene && kept.step !== null ? kept.step : data.atAnswer ? "end" : 0;
  if (data.opened && data.opened.id !== window.stageOpened) {
    window.stageOpened = data.opened.id; // a saved file's step counts once
    wanted = data.opened.step;
  }
  let index = 0;
  let timer = null;

  function go(target) {
    index = Math.max(0, Math.min(last, target));
    paint(view, data, index);
    window.stageStep = { scene: data.scene, step: index === last ? "end" : index };
    if (location.protocol.startsWith("http")) {
      const url = new URL(location);
      url.searchParams.set("step", window.stageStep.step);
      history.replaceState(history.state, "", url);
    }
    window.dispatchEvent(new Event("memviz-stepped"));
    if (index === last) pause();
  }
  function pause() {
    timer = clearInterval(timer);
    view.play.textContent = data.labels.play;
  }
  function jump(target) {
    pause();
    go(target);
  }

  view.back.onclick = () => jump(index - 1);
  view.next.onclick = () => jump(index + 1);
  view.dots.forEach((dot, i) => (dot.onclick = () => jump(i)));
  view.play.onclick = () => {
    if (timer) return pause();
    timer = setInterval(() => go(index + 1), PLAY_MS);
    view.play.textContent = data.labels.pause;
    go(index === last ? 0 : index + 1);
  };
  // In the app, where a component has a key, keyboard.js presses these buttons. An exported page stands alone.
  const onKey = (event) => {
    const target = index + KEYS[event.key];
    if (!(target >= 0 && target <= last) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    jump(target);
  };
  if (!key) window.addEventListener("keydown", onKey, { signal: stop.signal });
  const resized = new ResizeObserver(() => paint(view, data, index));
  resized.observe(view.board);
  go(wanted === "end" ? last : Math.trunc(wanted) || 0);

  parentElement.stopStage = () => {
    stop.abort();
    resized.disconnect();
    pause();
  };
  return parentElement.stopStage;
}
