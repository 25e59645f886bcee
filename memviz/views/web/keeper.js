// Keeps the document that Python encoded: in the address if it fits, and otherwise in this browser's storage.

const PREFIX = "memviz:";
const TYPING_MS = 250;

function store(name, link) {
  const others = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== name);
  for (;;) {
    try {
      return localStorage.setItem(name, `${Date.now()} ${link}`);
    } catch (error) {
      const [oldest] = others().sort((a, b) => parseInt(localStorage[a]) - parseInt(localStorage[b]));
      if (!oldest) throw error;
      localStorage.removeItem(oldest);
    }
  }
}

function recall(name) {
  try {
    return name === "tab" ? sessionStorage.getItem(PREFIX) : localStorage.getItem(PREFIX + name)?.split(" ")[1];
  } catch {
    return null; // storage is switched off
  }
}

// Streamlit sends a text area on Ctrl+Enter. Press that for the user whenever they pause in the story.
function followTyping(signal) {
  let timer;
  const pause = ({ target: box, isComposing }) => {
    clearTimeout(timer);
    if (isComposing || !box?.matches?.("[class*=st-key-story-] textarea")) return;
    const enter = new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true });
    timer = setTimeout(() => box.dispatchEvent(enter), TYPING_MS);
  };
  for (const type of ["input", "compositionend"]) document.addEventListener(type, pause, { signal });
  pause({ target: document.activeElement }); // they may have typed before this script had loaded
}

// A clicker presses the page's own Back or Next, and then the lesson's.
function followClicker(signal) {
  const ways = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
  const onKey = (event) => {
    const fields = event.key?.startsWith("Arrow") ? "input, textarea, canvas, [role=slider], [role=radio], [role=dialog]" : "textarea";
    if (!ways[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.(fields)) return;
    const [button] = ["step", "lesson"].flatMap((owner) => [...document.querySelectorAll(`.st-key-${owner}-${ways[event.key]} button:enabled`)]);
    if (button) event.preventDefault();
    button?.click();
  };
  document.addEventListener("keydown", onKey, { signal });
}

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!parentElement.listening) {
    parentElement.listening = new AbortController();
    followTyping(parentElement.listening.signal);
    followClicker(parentElement.listening.signal);
  }
  document.documentElement.lang = data.language;
  if (data.awaited) {
    setTriggerValue("found", { link: recall(data.awaited) ?? "" });
  } else {
    const url = new URL(location);
    for (const name of ["d", "kept", "lang", "lesson"]) url.searchParams.delete(name);
    if (data.link) url.searchParams.set(...(data.fits ? ["d", data.link] : ["kept", data.kept]));
    history.replaceState(history.state, "", url);
    try {
      if (!data.fits) store(PREFIX + data.kept, data.link);
      sessionStorage.setItem(PREFIX, data.link);
    } catch {
      if (!data.fits) setTriggerValue("full", true);
    }
  }
  return () => {
    parentElement.listening.abort();
    parentElement.listening = null;
  };
}
