// When the connection drops, the server may forget this visitor. So the latest document becomes this component's
// value, which Streamlit sends with whatever it sends next. See ui/reconnect.py.

// A new session draws new tables, which cannot take over an edit. So tables wait until the server has answered.
function holdTables(held) {
  for (const table of document.querySelectorAll("[data-testid=stDataFrame]")) table.inert = held;
}

export default function mount({ data, setStateValue }) {
  const tab = (window.memviz ??= {});
  if (data.heard === tab.offers) holdTables(false);
  if (tab.offers !== undefined) return;
  tab.offers = 0;
  // While offline this only stores the value. Once back, it also starts a run, so the page is ready before the user is.
  const offer = () => {
    if (tab.link === undefined) return; // no document has arrived yet, so the address is still right
    holdTables(true);
    setStateValue("held", { link: tab.link, kept: tab.kept, number: ++tab.offers });
  };
  const app = document.querySelector("[data-testid=stApp]");
  new MutationObserver(offer).observe(app, { attributeFilter: ["data-test-connection-state"] });
}
