// Keeps the document that Python encoded: in the address if it fits, and otherwise in this browser's storage.
// ui/components.py joins this file to keyboard.js, typing.js, clipboard.js and wording.js, which it starts.

const PREFIX = "memviz:";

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

// Hosted Streamlit runs in a frame, and its host copies this message to the real address bar.
function writeAddress(url) {
  history.replaceState(history.state, "", url);
  if (window.parent !== window) window.parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: url.search }, "*");
}

// Only the browser knows the stage's step. The menu's file needs it, so it is sent while the menu is in use.
function followSteps(tab) {
  const send = () => tab.setStateValue("step", new URL(location).searchParams.get("step"));
  document.addEventListener("click", ({ target }) => target.closest(".st-key-menu") && send(), { capture: true });
  window.addEventListener("memviz-stepped", () => {
    writeAddress(new URL(location));
    if (document.querySelector(".st-key-open-document")) send();
  });
}

function whenDrawn(act) {
  const app = document.querySelector("[data-testid=stApp]");
  if (app.dataset.testScriptState === "notRunning") return act();
  const watch = new MutationObserver(() => {
    watch.disconnect();
    whenDrawn(act);
  });
  watch.observe(app, { attributeFilter: ["data-test-script-state"] });
}

export default function mount({ data, setStateValue, setTriggerValue }) {
  const tab = Object.assign((window.memviz ??= {}), { wording: data.wording, projector: data.projector, setStateValue });
  if (!tab.listening) {
    tab.listening = true; // for good: a page switch unmounts this component, and a clicker does not wait for it
    followClicker();
    followTyping();
    followWording();
    followSteps(tab);
    supplyClipboard();
  }
  document.documentElement.lang = data.language;
  reword();
  if (data.awaited) {
    setTriggerValue("found", { link: recall(data.awaited) ?? "" });
    return;
  }

  if (data.behind) whenDrawn(() => setTriggerValue("drawn", true));
  Object.assign(tab, { link: data.link, kept: data.kept });
  const url = new URL(location);
  for (const name of ["d", "kept", "lang", "lesson"]) url.searchParams.delete(name);
  if (data.link) url.searchParams.set(...(data.fits ? ["d", data.link] : ["kept", data.kept]));
  writeAddress(url);
  try {
    if (!data.fits) store(PREFIX + data.kept, data.link);
    sessionStorage.setItem(PREFIX, data.link);
  } catch {
    if (!data.fits) setTriggerValue("full", true);
  }
}
