import { test } from "node:test";
import { surviveKills } from "./kills.ts";

test("twenty kills under load lose nothing and pay nothing twice", () => surviveKills(10));
