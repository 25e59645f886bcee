// The one owner of a clicker's keys. They step the stage, then the page's own Back or Next, and then the lesson.

const WAYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TEXT = "textarea, input[type=text]:not([role=combobox]), [role=combobox][aria-expanded=true]";
const TABLE = "[data-testid=stDataFrame]";
const CONTROL = `input, [role=slider], [role=radio], [role=tab], [role=menu], ${TABLE}`;

function steppers(way) {
  const stages = [...document.querySelectorAll("[class*=st-key-stage-] [data-testid=stBidiComponentIsolated]")];
  return [
    ...stages.flatMap((stage) => [...(stage.shadowRoot?.querySelectorAll(`.stage .${way}`) ?? [])]),
    ...document.querySelectorAll(`.st-key-step-${way} button`),
    ...document.querySelectorAll(`.st-key-lesson-${way} button`),
  ];
}

// Arrows also move a caret, and they are how someone without a mouse works a control that they entered by Tab.
function needsArrows(focused, entered) {
  if (focused.closest(TEXT) || (entered && focused.closest(CONTROL))) return true;
  const presenting = window.memviz.projector || document.querySelector(".st-key-lesson");
  return Boolean(focused.closest(TABLE)) && !presenting;
}

function followClicker() {
  let entered = false;
  const onKey = (event) => {
    entered ||= event.key === "Tab";
    const [way, focused] = [WAYS[event.key], document.activeElement];
    if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.isComposing && event.keyCode === 229) return; // an input method is turning the pages of its candidates
    if (event.key.startsWith("Arrow") && needsArrows(focused, entered)) return;
    const buttons = steppers(way);
    const button = buttons.find((one) => !one.disabled);
    // Past the last step the key may scroll the page, but it must not move a slider.
    if (!button && !(buttons.length && focused.closest(CONTROL))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (button && focused.matches("textarea, input[type=text]")) focused.blur(); // sends what was typed, before the step
    button?.click();
  };
  window.addEventListener("keydown", onKey, { capture: true });
  // A click inside a number box puts a caret there. A click on its + or − only leaves the focus there.
  window.addEventListener("pointerdown", ({ target }) => (entered = target.matches("input[type=number]")), { capture: true });
}
