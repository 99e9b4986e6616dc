import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "@fluent/syntax";
import { faultsIn } from "../../scripts/languages/check.ts";
import { usesIn } from "../../scripts/languages/uses.ts";

const ENGLISH = `
hello = Hello, { $name }
users = { $count ->
    [one] user
   *[other] users
  }
`;
const CODE = `tr!("hello", name);\ntr!("users", count = all.len());`;

function faults(files: Record<string, string>, code = CODE): string[] {
  const catalogues = Object.entries({ en: ENGLISH, ...files }).map(([tag, source]) => ({
    tag,
    resource: parse(source, {}),
  }));
  return faultsIn(catalogues, usesIn("src/a.rs", code)).map((fault) => fault.replace("languages/", ""));
}

test("a language without plurals needs no forms", () => {
  assert.deepEqual(faults({ ja: "hello = { $name }さん\nusers = 人" }), []);
});

test("the code is held to the English catalogue", () => {
  assert.deepEqual(faults({}, `// tr!("users", count)\ntr!("hello", who);\ntr!("bye")`), [
    "src/a.rs:2: hello takes name, and is given who",
    "src/a.rs:3: en.ftl has no message bye",
    "en.ftl: no code uses users",
  ]);
});

test("each fault of a translation is named", () => {
  const [hello, users] = ["hello = { $name }\n", "users = x\n"];
  const cases: [string, string, string[]][] = [
    ["de", hello, ["users is missing"]],
    ["de", `${hello}${users}${users}bye = x`, ["users is there twice", "bye is not in en.ftl"]],
    ["de", `hello = { $nmae }\n${users}`, ["hello is never given $nmae", "hello leaves out $name"]],
    ["de", `${hello}users = { hello }`, ["users may hold only text, variables and plural forms"]],
    ["de", `${hello}users = { $count`, ['Expected token: "}": users = { $count', "users is missing"]],
    ["ru", ENGLISH, ["users lacks the form [many]", "users lacks the form [few]"]],
    ["ja", ENGLISH, ["users has the form [one], which ja lacks"]],
    ["pt_BR", ENGLISH, ["its name must be a language tag, such as de or pt-BR"]],
  ];
  for (const [tag, source, expected] of cases) {
    assert.deepEqual(
      faults({ [tag]: source }),
      expected.map((fault) => `${tag}.ftl: ${fault}`),
    );
  }
});

test("a call's variables are found past inner calls, strings and lines", () => {
  const found = (file: string, code: string) =>
    usesIn(file, code).map(({ id, variables, apps }) => `${id}(${variables}) in ${apps}`);
  assert.deepEqual(found("src/bin/page/a.rs", `f(tr!(\n"a",\nx = g(1, ", y)"),\nz = tr!("b"),\n), w)`), [
    "a(x,z) in page",
    "b() in page",
  ]);
  assert.deepEqual(found("browser/start.ts", `tr("c", { x, y: f(a, b) }), z`), ["c(x,y) in page,console"]);
});
