// What can be wrong in a catalogue, found before a user meets it.
import { Visitor, type Message, type SelectExpression, type VariableReference } from "@fluent/syntax";
import { messagesOf, OWN_NAME, type Catalogue } from "./catalogue.ts";
import type { Use } from "./uses.ts";

/** One line for each fault. The code is held to the first catalogue, and so are the others. */
export function faultsIn(catalogues: Catalogue[], uses: Use[]): string[] {
  const english = new Map(messagesOf(catalogues[0]).map((message) => [message.id.name, new Shape(message)]));
  const inFile = (catalogue: Catalogue, faults: string[]) =>
    faults.map((fault) => `languages/${catalogue.tag}.ftl: ${fault}`);

  const used = new Set([OWN_NAME, ...uses.map(({ id }) => id)]);
  const unused = [...english.keys()].filter((id) => !used.has(id)).map((id) => `no code uses ${id}`);
  return [
    ...uses.flatMap((use) => faultsInUse(use, english.get(use.id))),
    ...inFile(catalogues[0], unused),
    ...catalogues.flatMap((catalogue) => inFile(catalogue, [...faultsInCatalogue(catalogue, english)])),
  ];
}

function faultsInUse({ id, variables, place }: Use, shape?: Shape): string[] {
  if (!shape) return [`${place}: en.ftl has no message ${id}`];
  const [takes, given] = [listed(shape.all), listed(variables)];
  return takes === given ? [] : [`${place}: ${id} takes ${takes}, and is given ${given}`];
}

function* faultsInCatalogue(catalogue: Catalogue, english: Map<string, Shape>): Generator<string> {
  if (!isLanguageTag(catalogue.tag)) return yield "its name must be a language tag, such as de or pt-BR";
  for (const entry of catalogue.resource.body) {
    if (entry.type === "Junk") yield `${entry.annotations[0].message}: ${entry.content.split("\n")[0]}`;
  }
  const seen = new Set<string>();
  for (const message of messagesOf(catalogue)) {
    const [id, original] = [message.id.name, english.get(message.id.name)];
    if (seen.has(id)) yield `${id} is there twice`;
    seen.add(id);
    if (!original) yield `${id} is not in en.ftl`;
    else for (const fault of new Shape(message).faults(original, catalogue.tag)) yield `${id} ${fault}`;
  }
  for (const id of english.keys()) if (!seen.has(id)) yield `${id} is missing`;
}

/** The variables and the plural forms of one message. */
class Shape extends Visitor {
  all = new Set<string>();
  /** Those that appear in the text, and do not only choose a form. */
  shown = new Set<string>();
  #choices: string[][] = [];
  #isSupported: boolean;

  constructor(message: Message) {
    super();
    this.#isSupported = message.attributes.length === 0;
    this.visit(message);
  }

  *faults(english: Shape, tag: string): Generator<string> {
    if (!this.#isSupported) yield "may hold only text, variables and plural forms";
    for (const name of this.all) if (!english.all.has(name)) yield `is never given $${name}`;
    for (const name of english.shown) if (!this.shown.has(name)) yield `leaves out $${name}`;

    const rules = new Intl.PluralRules(tag);
    const known: string[] = rules.resolvedOptions().pluralCategories;
    // Some forms are only for fractions or for millions, and may be left to the default.
    const needed = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
    for (const forms of this.#choices) {
      for (const form of forms) if (!known.includes(form)) yield `has the form [${form}], which ${tag} lacks`;
      for (const form of needed) if (!forms.includes(form)) yield `lacks the form [${form}]`;
    }
  }

  visitVariableReference({ id }: VariableReference): void {
    this.all.add(id.name);
    this.shown.add(id.name);
  }

  visitSelectExpression({ selector, variants }: SelectExpression): void {
    if (selector.type === "VariableReference") this.all.add(selector.id.name);
    else this.#isSupported = false;
    this.#choices.push(variants.flatMap(({ key }) => (key.type === "Identifier" ? [key.name] : [])));
    for (const variant of variants) this.visit(variant);
  }

  // Each app gets only the messages that its code names, so one message cannot lean on another.
  visitMessageReference = this.#refuse;
  visitTermReference = this.#refuse;
  visitFunctionReference = this.#refuse;

  #refuse(): void {
    this.#isSupported = false;
  }
}

function isLanguageTag(tag: string): boolean {
  try {
    return Intl.PluralRules.supportedLocalesOf(tag)[0] === tag;
  } catch {
    return false;
  }
}

function listed(names: Iterable<string>): string {
  return [...names].sort().join(", ") || "nothing";
}
