// Writes a script into HTML files, and its hash into their policies. The arguments are the script and the files.
// It then runs a round trip sooner, and can ask for the user's language while the styles are on their way.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

const [file, ...pages] = process.argv.slice(2);
// esbuild has escaped any `</script` in it.
const script = readFileSync(file, "utf8").trim();
const hash = createHash("sha256").update(script).digest("base64");

for (const page of pages) {
  const html = readFileSync(page, "utf8")
    .replace("script-src ", (rule) => `${rule}'sha256-${hash}' `)
    // Without `async` it would wait for the styles.
    .replace("</body>", (end) => `<script type="module" async>${script}</script>${end}`);
  writeFileSync(page, html);
}
