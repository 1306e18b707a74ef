import { randomUUID } from "node:crypto";

/** The shelf's page. It holds no text from memory, runs one script, and can reach no network. */
export function shelfPage(assets: { folder: string; cspSource: string }, language: string): string {
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${assets.cspSource}`,
    `font-src ${assets.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="${language}">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Memo</title>
    <link rel="stylesheet" href="${assets.folder}/shelf.css" />
    <script defer nonce="${nonce}" src="${assets.folder}/shelf.js"></script>
  </head>
  <body></body>
</html>`;
}
