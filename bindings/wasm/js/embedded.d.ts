declare module "*.wasm.lzma" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
