// Over plain http, as in a classroom, browsers have no navigator.clipboard, which Streamlit takes for granted.
// With this stand-in its copy buttons work, and its tables read a paste from the paste event.

function supplyClipboard() {
  navigator.clipboard ??= {
    async writeText(text) {
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      window.addEventListener("copy", fill, { capture: true });
      const copied = document.execCommand("copy");
      window.removeEventListener("copy", fill, { capture: true });
      if (!copied) throw new Error("The browser refused to copy.");
    },
  };
}
