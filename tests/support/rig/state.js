// What the tests control. Local workerd runs the Worker and all its objects in one isolate, so they share it.

export const rig = {
  /** The frozen clock in milliseconds, or null for the real one. */
  clock: null,
  /** Whether the test has said which of the two, since workerd started. */
  hasClock: false,
  /** See Faults in server.ts. */
  faults: {},
  counters: {
    objectCalls: 0,
    alarms: 0,
    alarmsSet: 0,
    alarmsSetForNow: 0,
    kvWrites: 0,
    kvReads: 0,
    kvFailures: 0,
    kvWaiting: 0,
    outsideRequests: 0,
    timersSet: 0,
  },
  /** The id of the one object whose alarms are counted, or null for all. */
  countedObject: null,
  /** SQL cursors since counting began, or null when it has not. */
  cursors: null,
  memory: null,
};

export function countAlarm(counter, state) {
  if ([null, state.id.toString()].includes(rig.countedObject)) rig.counters[counter]++;
}

export const realNow = Date.now;
Date.now = () => rig.clock ?? realNow();
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args) => new RealDate(...(args.length === 0 ? [RealDate.now()] : args)),
});

const realSetTimeout = globalThis.setTimeout;
globalThis.setTimeout = (callback, ms) => {
  rig.counters.timersSet++;
  const ring = () => (rig.faults.timers ? realSetTimeout(ring, 10) : callback());
  return realSetTimeout(ring, ms);
};

const format = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format").get;
Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
  get() {
    return rig.faults.zones ? () => "no offset" : format.call(this);
  },
});

// Tests that fuzz a route, or try its example, must not make the Worker call a server that they did not start.
const realFetch = globalThis.fetch;
globalThis.fetch = (request, init) => {
  rig.counters.outsideRequests++;
  const isLocal = new URL(request.url ?? request).hostname === "127.0.0.1";
  return isLocal ? realFetch(request, init) : Promise.reject(new Error("The rig reaches only loopback."));
};

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    rig.memory = instance.exports.memory;
    return instance;
  },
});
