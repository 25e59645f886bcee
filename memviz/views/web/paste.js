// Streamlit's table cuts a pasted block to fit, and says nothing. Stop such a paste, and tell Python.

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.listening?.abort();
  parentElement.listening = new AbortController();
  const onPaste = (event) => {
    const table = document.activeElement?.closest(`.st-key-${data.table}`);
    if (!table) return;
    const lines = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "").split("\n");
    const [rows, columns] = [lines.length, Math.max(...lines.map((line) => line.split("\t").length))];
    // The cells that the table lists for screen readers are named glide-cell-COLUMN-ROW.
    const cell = table.querySelector("td[aria-selected=true]");
    const [column, row] = cell ? cell.id.split("-").slice(-2).map(Number) : [data.first, 0];
    if (column >= data.first && column + columns <= data.first + data.columns && row + rows <= data.rows) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    setTriggerValue("refused", { rows, columns });
  };
  window.addEventListener("paste", onPaste, { capture: true, signal: parentElement.listening.signal });
  return () => parentElement.listening.abort();
}
