-- jlit's language server for Neovim 0.12. Copy this file to ~/.config/nvim/plugin/.

-- Once a buffer was edited, Neovim 0.12 ignores a server's request to do this.
local function refresh_lenses(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) then
    vim.lsp.codelens.enable(false, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

-- Tools read the test from the disk, so a lens saves it first.
local function run(command, context)
  vim.api.nvim_buf_call(context.bufnr, vim.cmd.update)
  local request = { command = command.command, arguments = command.arguments }
  vim.lsp.get_client_by_id(context.client_id):request("workspace/executeCommand", request, function(problem)
    if problem then
      vim.notify("jlit: " .. problem.message, vim.log.levels.ERROR)
    end
    refresh_lenses(context.bufnr)
  end, context.bufnr)
  refresh_lenses(context.bufnr)
end

local function suite_of(buffer)
  return vim.fs.root(buffer, { { "lit.toml", "lit.cfg.py", "lit.cfg" } })
end

vim.lsp.config("jlit", {
  -- `--lsp` is the subcommand even where the current folder has a file called lsp.
  cmd = { vim.g.jlit_command or "jlit", "--lsp" },
  -- With no filetypes, it is asked about every buffer, and takes those in a suite.
  root_dir = function(buffer, start)
    local suite = suite_of(buffer)
    if suite then
      start(suite)
    end
  end,
  on_attach = function(client, buffer)
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.lsp.completion.enable(true, client.id, buffer)
  end,
  commands = { ["jlit.run"] = run },
})
vim.lsp.enable("jlit")

-- Neovim starts no server for a buffer without a filetype, and knows none for .test, .hip, .mir and the like.
vim.api.nvim_create_autocmd("BufWinEnter", {
  callback = function(event)
    local options = vim.bo[event.buf]
    if options.filetype == "" and options.buftype == "" and event.file ~= "" and suite_of(event.buf) then
      options.filetype = "lit"
    end
  end,
})

-- Configs and tests are programs. This lets jlit run those of the current buffer's suite, until Neovim ends.
vim.api.nvim_create_user_command("JlitTrust", function()
  for _, client in ipairs(vim.lsp.get_clients({ name = "jlit", bufnr = 0 })) do
    client:notify("workspace/didChangeConfiguration", { settings = { jlit = { trusted = true } } })
  end
end, {})
