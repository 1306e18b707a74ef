- id: memo-lsp
  name: memo-lsp check
  description: Check the staged files of an AI agent's Markdown memory.
  entry: memo-lsp check --root .
  language: python
  types: [markdown]
  require_serial: true
