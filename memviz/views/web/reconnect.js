// When the connection drops, the server may forget this visitor. So the latest document becomes this component's
// value, which Streamlit sends with whatever it sends next. See ui/reconnect.py.

export default function mount({ setStateValue }) {
  const tab = (window.memviz ??= {});
  if (tab.watching) return;
  tab.watching = true;
  const app = document.querySelector("[data-testid=stApp]");
  // While offline this only stores the value. Once back, it also starts a run, so the page is ready before the user is.
  const offer = () => tab.link !== undefined && setStateValue("held", { link: tab.link, kept: tab.kept });
  new MutationObserver(offer).observe(app, { attributeFilter: ["data-test-connection-state"] });
}
