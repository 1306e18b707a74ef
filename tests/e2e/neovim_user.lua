-- What a person does in Neovim, for test_neovim.py. Each step waits until it has taken effect.
local user = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'gave up waiting for ' .. what)
end

local function await_list(request)
  local items
  request({ on_list = function(list) items = list.items end })
  await('a list', function() return items ~= nil end)
  return items
end

function user.open(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  await('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'memo' }) > 0 end)
end

function user.go_to(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, 'there is no ' .. text)
end

function user.outline()
  return vim.tbl_map(function(item) return item.text end, await_list(vim.lsp.buf.document_symbol))
end

function user.definition()
  local item = await_list(vim.lsp.buf.definition)[1]
  return { vim.fs.basename(item.filename), item.lnum }
end

--- The text under each diagnostic with this code.
function user.underlined(code)
  local function found()
    return vim.tbl_filter(function(d) return d.code == code end, vim.diagnostic.get(0))
  end
  await(code, function() return #found() > 0 end)
  return vim.tbl_map(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  end, found())
end

function user.act(kind)
  vim.lsp.buf.code_action({ apply = true, context = { only = { kind } } })
end

--- Run the first lens on this line.
function user.run_lens()
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.codelens.run()
end

function user.await_edit()
  await('an edit', function() return vim.bo.modified end)
end

function user.await_file(ending)
  await(ending, function() return vim.endswith(vim.api.nvim_buf_get_name(0), ending) end)
end

function user.report(value)
  io.stdout:write(vim.json.encode(value))
end

return user
