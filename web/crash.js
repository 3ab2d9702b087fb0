// Says so when the module stops, and offers its scenario for saving. This is not Rust, since after a
// panic, or with no memory or stack left, no Rust can be trusted to run.

function reportCrash(error) {
  // Firefox calls a full stack an InternalError.
  if (!["RuntimeError", "RangeError", "InternalError"].includes(error?.name)) return;
  const [dialog, scenario, save, reload, afresh] = ["", "-scenario", "-save", "-reload", "-afresh"].map((part) =>
    document.getElementById(`crash${part}`),
  );
  if (dialog.open) return;
  save.href = URL.createObjectURL(new Blob([scenario.value], { type: "application/toml" }));
  reload.onclick = () => location.reload();
  afresh.onclick = () => {
    try {
      sessionStorage.setItem("movelab.start-afresh", "yes");
    } finally {
      history.pushState(null, "", "#/lab");
      location.reload();
    }
  };
  // The page behind it is dead.
  dialog.onclose = () => dialog.showModal();
  dialog.showModal();
}

addEventListener("error", (event) => reportCrash(event.error));
addEventListener("unhandledrejection", (event) => reportCrash(event.reason));
