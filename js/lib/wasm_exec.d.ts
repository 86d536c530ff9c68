// Go supplies wasm_exec.js, which defines the class Go as a global.
export {};
