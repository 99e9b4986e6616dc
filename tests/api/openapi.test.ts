import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { serve } from "../support/api.ts";

const SNAPSHOT = "docs/openapi.json";
// The dates in the examples follow the clock.
const server = await serve({ clock: "2026-09-18T12:00:00Z" });
const document = await server.ok("GET", "/openapi.json");

test(`the served document is ${SNAPSHOT} (UPDATE_SNAPSHOTS=1 rewrites it)`, () => {
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(SNAPSHOT, `${JSON.stringify(document, null, 2)}\n`);
  assert.deepEqual(document, JSON.parse(readFileSync(SNAPSHOT, "utf8")));
  assert.match(document.openapi, /^3\.1\./);
});

test("every reference resolves, and every error code is explained", () => {
  const text = JSON.stringify(document);
  for (const [, name] of text.matchAll(/#\/components\/schemas\/([^"]+)/g))
    assert.ok(document.components.schemas[name], name);
  const manual = readFileSync("docs/api.md", "utf8");
  for (const code of document.components.schemas.Code.enum) {
    assert.ok(manual.includes(`\`${code}\``), `docs/api.md lacks ${code}`);
    assert.ok(code === "method_not_allowed" || text.includes(`\`${code}\``), `no route gives ${code}`);
  }
});

test("every field and parameter has a description, of its own or through its schema", () => {
  const isDescribed = (schema): boolean =>
    Boolean(schema.description) ||
    (schema.$ref
      ? isDescribed(document.components.schemas[schema.$ref.split("/").pop()])
      : (schema.oneOf ?? schema.allOf ?? []).some(isDescribed));
  const lacking: string[] = [];
  const visit = (node, path: string): void => {
    if (!(node instanceof Object)) return;
    const fields = Object.entries<any>(node.properties ?? {});
    // A choice with one field is described as a whole.
    const isDescribedChoice = /oneOf\.\d+$/.test(path) && fields.length === 1 && node.description;
    for (const [name, field] of fields)
      if (!isDescribedChoice && !isDescribed(field)) lacking.push(`${path}.${name}`);
    for (const { name, description, schema } of node.parameters ?? [])
      if (!description && !isDescribed(schema)) lacking.push(`${path}?${name}`);
    for (const [key, child] of Object.entries(node)) visit(child, `${path}.${key}`);
  };
  visit(document, "");
  assert.deepEqual(lacking, []);
});

test("schemathesis finds no server error, and no reply that departs from the document", async (t) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "daybit-schemathesis-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const checks =
    "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
  // Trying the bounds of every field is slow, so it is left to `make soak`.
  const phases = process.env.FUZZ_EXAMPLES ? "examples,coverage,fuzzing" : "examples,fuzzing";
  const { stdout } = await promisify(execFile)(
    "schemathesis",
    [
      ...["run", `${server.url}/api/v1/openapi.json`, "--header", `Authorization: Bearer ${server.apiKey}`],
      ...["--checks", checks, "--phases", phases, "--no-color"],
      ...[
        "--seed",
        "1",
        "--max-examples",
        process.env.FUZZ_EXAMPLES ?? "4",
        "--suppress-health-check",
        "all",
      ],
    ],
    { cwd, timeout: 1_200_000, maxBuffer: 2 ** 26 },
  ).catch((failure) => assert.fail(`${failure.stdout}${failure.stderr}`));
  const operations = Object.values<object>(document.paths).flatMap((methods) => Object.keys(methods)).length;
  // It leaves out the route that serves the document.
  assert.match(stdout, new RegExp(`Tested: ${operations - 1}\\b`));
});
