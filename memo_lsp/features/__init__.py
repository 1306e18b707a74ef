"""The language server's features, one to a module, wired together by `memo_lsp.server`."""
