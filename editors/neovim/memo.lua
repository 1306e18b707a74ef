-- memo-lsp for Neovim. Save this file as ~/.config/nvim/plugin/memo.lua.

vim.lsp.config('memo', {
  cmd = { 'memo-lsp', 'serve' },
  filetypes = { 'markdown' },
  root_markers = { '.git' },

  -- One server for all files. It finds the memory of a file outside its root by itself, and
  -- Claude Code's folder is such a place: a second server would report each finding there again.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,

  on_attach = function(client, buffer)
    -- Drop these two lines if a plugin does your completion.
    vim.bo[buffer].completeopt = 'menuone,noselect,popup'
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })

    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end,
})

vim.lsp.enable('memo')
