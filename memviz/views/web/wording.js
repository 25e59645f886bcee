// Streamlit's own words are English only. Python sends their translations, as pairs of a pattern and its replacement.

const WORDED = "[data-testid=stFileUploaderDropzone] :is(button, [data-testid=stFileUploaderDropzoneInstructions]), [data-testid=InputInstructions], [data-testid=stTopNavSection]";

function reword() {
  for (const element of document.querySelectorAll(WORDED)) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.data !== node.reworded) node.english = node.data; // kept, so that the language can change again
      node.reworded = window.memviz.wording.reduce((text, [from, to]) => text.replace(new RegExp(`^${from}$`), to), node.english);
      if (node.data !== node.reworded) node.data = node.reworded;
    }
  }
}

function followWording() {
  new MutationObserver(reword).observe(document.body, { childList: true, characterData: true, subtree: true });
}
