// A panic discards the Wasm's memory, with the objects that lived in it and the calls that they were answering.
import * as built from "daybit-worker";

let memory: object | undefined;
const callsUnderWay = new Set<(cause: Error) => void>();

/** Gives the present memory. If it is a new one, it fails the calls that were cut off and would never be answered. */
function recover(): object {
  const current = built.memory_identity();
  if (current !== memory) {
    memory = current;
    for (const fail of callsUnderWay) fail(new Error("The Wasm panicked."));
    callsUnderWay.clear();
  }
  return current;
}

// Rust's tasks run in a promise, so that is where a panic shows.
addEventListener("unhandledrejection", recover);

/** The class of a Durable Object that is made again from its storage after a panic. */
export function outlivingPanics(Built: built.ObjectClass): built.ObjectClass {
  return class {
    #make: () => built.Handlers;
    #made?: { memory: object; handlers: built.Handlers };

    constructor(state: DurableObjectState, env: unknown) {
      this.#make = () => new Built(state, env);
    }

    fetch(request: Request): Promise<Response> {
      return this.#call((handlers) => handlers.fetch(request));
    }

    alarm(): Promise<unknown> {
      return this.#call((handlers) => handlers.alarm());
    }

    #call<T>(handle: (handlers: built.Handlers) => Promise<T>): Promise<T> {
      const memory = recover();
      if (this.#made?.memory !== memory) this.#made = { memory, handlers: this.#make() };
      const answer = handle(this.#made.handlers);
      return new Promise((resolve, reject) => {
        callsUnderWay.add(reject);
        answer.then(resolve, reject).finally(() => callsUnderWay.delete(reject));
      });
    }
  };
}
