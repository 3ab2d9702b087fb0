// The end of the worker's script. Its module's bindings stand before this.
/* global wasm_bindgen */

onmessage = ({ data: [module, name, job] }) => {
  wasm_bindgen.initSync({ module });
  wasm_bindgen.runJob(name, job);
};

onmessageerror = () => {
  throw new Error("the job did not reach the worker");
};
