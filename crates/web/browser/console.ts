// The entry of console/index.html.

import { startUnframed } from "./start.ts";

void startUnframed(new URL("..", import.meta.url));
