declare module "*.wasm.zst" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
