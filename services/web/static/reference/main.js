// The API's reference, drawn from its OpenAPI document.

import { htm, render, useEffect, useLoaded } from "../ui/view.js";
import { Example, examplesOf, Fields, Prose, Schema, Type } from "./schema.js";

function routesOf(api) {
  return Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({ ...route, path, method: method.toUpperCase() }))
  );
}

const Method = ({ method }) =>
  htm`<span class=${method === "GET" ? "badge" : "badge urgent"}>${method}</span>`;

function Content({ content = {}, schemas }) {
  return Object.entries(content).map(([mediaType, { schema }]) =>
    htm`
    <p><${Type} schema=${schema} /> <span class="aside">${mediaType}</span></p>
    ${examplesOf(schema, schemas).map((value) => htm`<${Example} value=${value} />`)}`
  );
}

function tokenRule(security = []) {
  if (!security.some((way) => Object.keys(way).length)) return null;
  const isOptional = security.some((way) => !Object.keys(way).length);
  return htm`
    <p class="aside">${isOptional ? "Takes" : "Needs"} <code>Authorization: Bearer TOKEN</code>.</p>`;
}

function Route({ route, schemas }) {
  const { operationId, method, path, summary, description } = route;
  const { parameters = [], requestBody, responses, security } = route;
  const contentOf = ({ content }) => htm`<${Content} content=${content} schemas=${schemas} />`;
  return htm`
    <article class="panel stack" id=${operationId}>
      <h3>${summary}</h3>
      <p><${Method} method=${method} /> <code>${path}</code></p>
      <${Prose} text=${description} />
      ${tokenRule(security)}
      <${Fields} fields=${parameters} />
      <dl>
        ${requestBody && htm`<dt>Body</dt><dd>${contentOf(requestBody)}</dd>`}
        ${Object.entries(responses).map(([status, response]) => htm`
          <dt>${status}</dt>
          <dd><${Prose} text=${response.description} />${contentOf(response)}</dd>`)}
      </dl>
    </article>`;
}

function Reference({ api }) {
  const routes = routesOf(api);
  // The browser looked for the address's fragment before there was anything to find.
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  return htm`
    <nav aria-label="Routes">
      <ul>
        ${routes.map(({ operationId, method, path }) => htm`
          <li><a href="#${operationId}"><${Method} method=${method} /><code>${path}</code></a></li>`)}
        <li><a href="#schemas">Schemas</a></li>
      </ul>
    </nav>
    <div class="stack intro">
      <${Prose} text=${api.info.description} />
      <p class="aside">Version ${api.info.version}. For tools: <a href="openapi.json">openapi.json</a>.</p>
    </div>
    <div class="stack loose">
      <h2>Routes</h2>
      ${routes.map((route) => htm`<${Route} route=${route} schemas=${api.components.schemas} />`)}
      <h2 id="schemas">Schemas</h2>
      ${Object.entries(api.components.schemas).map(([name, schema]) => htm`
        <${Schema} name=${name} schema=${schema} />`)}
    </div>`;
}

async function readDocument() {
  const response = await fetch("openapi.json");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}

function App() {
  const { value: api, error } = useLoaded(readDocument, []);
  return htm`
    <header class="bar">
      <a class="brand" href="./"><span class="logo" />Tablée</a>
      <h1>API reference</h1>
    </header>
    <main class="reference">
      ${error && htm`
        <p class="note" role="alert">openapi.json could not be read: ${error.message}</p>`}
      ${api && htm`<${Reference} api=${api} />`}
    </main>`;
}

render(htm`<${App} />`, document.getElementById("app"));
