// Streamlit sends a text area on Ctrl+Enter. Press that for the user whenever they pause in the story.

const TYPING_MS = 250;
// Android keyboards compose every word until a space follows it. Pinyin, too, is composed, and is seldom left so long.
const COMPOSING_MS = 1000;

function followTyping() {
  let timer;
  const pause = ({ target: box, isComposing }) => {
    if (!box?.matches?.("[class*=st-key-story-] textarea")) return;
    clearTimeout(timer);
    const enter = new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true });
    timer = setTimeout(() => box.dispatchEvent(enter), isComposing ? COMPOSING_MS : TYPING_MS);
  };
  for (const type of ["input", "compositionend"]) document.addEventListener(type, pause);
  pause({ target: document.activeElement }); // they may have typed before this script had loaded
}
