// Checks the catalogues against the code. Given a built site, it also adds them to it.
import { readCatalogues } from "./languages/catalogue.ts";
import { addLanguages } from "./languages/site.ts";
import { faultsIn } from "./languages/check.ts";
import { findUses } from "./languages/uses.ts";

const [site] = process.argv.slice(2);
const [catalogues, uses] = [readCatalogues(), findUses()];

const faults = faultsIn(catalogues, uses);
if (faults.length > 0) {
  console.error(faults.join("\n"));
  process.exit(1);
}
if (site) addLanguages(site, catalogues, uses);
