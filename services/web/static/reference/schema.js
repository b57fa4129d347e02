// JSON Schemas, for people to read.

import { htm } from "../ui/view.js";

const BOUNDS = {
  minimum: "≥",
  exclusiveMinimum: ">",
  maximum: "≤",
  exclusiveMaximum: "<",
  minLength: "length ≥",
  maxLength: "length ≤",
  minItems: "items ≥",
  maxItems: "items ≤",
};

const LONGEST_LINE = 100;

const nameIn = (reference) => reference.split("/").pop();
const json = (value) => htm`<code>${JSON.stringify(value)}</code>`;
const either = (parts) => parts.flatMap((part, index) => index ? [" | ", part] : [part]);

/** The little Markdown that descriptions use: paragraphs and code. */
export function Prose({ text }) {
  const inline = (paragraph) =>
    paragraph.split("`").map((part, index) => index % 2 ? htm`<code>${part}</code>` : part);
  return text?.split(/\n\s*\n/).map((paragraph) => htm`<p>${inline(paragraph)}</p>`);
}

export function Type({ schema }) {
  if (!schema) return "any";
  const { $ref, items, additionalProperties: values } = schema;
  const choices = schema.oneOf ?? schema.anyOf ?? schema.allOf;
  if ($ref) {
    const name = nameIn($ref);
    return htm`<a href="#schema-${name}">${name}</a>`;
  }
  if ("const" in schema) return json(schema.const);
  if (schema.enum) return either(schema.enum.map(json));
  if (choices) return either(choices.map((choice) => htm`<${Type} schema=${choice} />`));
  const bounds = Object.keys(BOUNDS).filter((key) => key in schema).map((key) =>
    `${BOUNDS[key]}\u00a0${schema[key]}`
  );
  const limits = bounds.length > 0 && htm` <span class="muted">(${bounds.join(", ")})</span>`;
  if (items) return htm`array${limits} of <${Type} schema=${items} />`;
  if (typeof values === "object") return htm`map of <${Type} schema=${values} />`;
  return [[schema.type ?? "any"].flat().join(" | "), limits];
}

/** `fields` have the shape of OpenAPI's parameters. */
export function Fields({ fields }) {
  return fields.length > 0 && htm`
    <dl>
      ${fields.map(({ name, in: place, required, description, schema }) => htm`
        <dt>
          <code>${name}</code> <span
            class="aside">${[place, !required && "optional"].filter(Boolean).join(", ")}</span>
        </dt>
        <dd>
          <${Type} schema=${schema} />
          ${"default" in schema && htm`<span class="muted">, by default </span>${json(schema.default)}`}
          <${Prose} text=${description ?? schema.description} />
        </dd>`)}
    </dl>`;
}

export function Example({ value }) {
  const line = JSON.stringify(value);
  // A long one scrolls, so the keyboard must be able to reach it.
  return line.length <= LONGEST_LINE
    ? htm`<pre>${line}</pre>`
    : htm`<pre tabindex="0">${JSON.stringify(value, null, 2)}</pre>`;
}

/** A schema's own examples, or those of what it refers to. */
export function examplesOf(schema, schemas) {
  if (schema.$ref) return examplesOf(schemas[nameIn(schema.$ref)], schemas);
  return schema.examples ?? (schema.oneOf ?? schema.anyOf ?? []).flatMap((each) => examplesOf(each, schemas));
}

export function Schema({ name, schema }) {
  const fields = Object.entries(schema.properties ?? {})
    .map(([field, shape]) => ({ name: field, schema: shape, required: schema.required?.includes(field) }));
  return htm`
    <article class="panel stack" id="schema-${name}">
      <h3>${name}</h3>
      <${Prose} text=${schema.description} />
      ${fields.length ? htm`<${Fields} fields=${fields} />` : htm`<p><${Type} schema=${schema} /></p>`}
      ${schema.examples?.map((value) => htm`<${Example} value=${value} />`)}
    </article>`;
}
