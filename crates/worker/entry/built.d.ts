// What wasm-bindgen makes of the crate. scripts/build-worker gives it this name.
declare module "daybit-worker" {
  export interface Handlers {
    fetch(request: Request): Promise<Response>;
    alarm(): Promise<unknown>;
  }
  export type ObjectClass = new (state: DurableObjectState, env: unknown) => Handlers;

  export const Shard: ObjectClass, Catalog: ObjectClass, Leaderboard: ObjectClass;
  export function initSync(options: { module: WebAssembly.Module }): void;
  export function fetch(request: Request, env: unknown, context: ExecutionContext): Promise<Response>;
  export function memory_identity(): object;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
