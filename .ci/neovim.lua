-- Edits and runs a test in headless Neovim, with the recipe of examples/editors and a real clang.
-- Start it in the repository's root: nvim --clean --headless -c 'luafile .ci/neovim.lua'

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "still waiting for " .. what .. ": " .. vim.inspect(vim.diagnostic.get(0)))
  io.stdout:write("ok: " .. what .. "\n")
end

local function line(number)
  return vim.fn.getline(number)
end

local function move_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "there is no " .. text)
end

local function ask(method, text)
  move_to(text)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 60000)
  return vim.inspect(answers)
end

local function only_diagnostic(number, words)
  return function()
    local all = vim.diagnostic.get(0)
    return #all == 1 and all[1].lnum + 1 == number and all[1].message:find(words, 1, true) ~= nil
  end
end

local function fix(text)
  move_to(text)
  vim.lsp.buf.code_action({ apply = true })
end

local function run_lens()
  await("a lens", function()
    return vim.inspect(vim.lsp.codelens.get({ bufnr = 0 })):find('title = "Run test"', 1, true) ~= nil
  end)
  move_to("RUN:")
  vim.lsp.codelens.run()
end

local function session()
  local suite = vim.fn.tempname() .. " suite"
  vim.fn.mkdir(suite)
  vim.fn.writefile({ 'suffixes = [".c", ".test", ".hip", ".mir", ".own"]', "[tools.clang]" }, suite .. "/lit.toml")
  vim.fn.writefile({
    "// RUN: %clang -S -emit-llvm -O1 -o - %s | FileCheck %s\r",
    "// CHECK: [[SUM:%[0-9]+]] = add nsw i32 %0, 41\r",
    "int f(int x) { return x + 42; } /* é😀 */ // CHECK-NXET: ret i32 [[SUM]]\r",
  }, suite .. "/add.c")
  vim.g.jlit_command = vim.fn.fnamemodify("scripts/jlit", ":p")
  dofile("examples/editors/neovim/jlit.lua")
  vim.cmd.edit(vim.fn.fnameescape(suite .. "/add.c"))

  await("lint", only_diagnostic(3, "did you mean CHECK-NEXT"))
  fix("NXET")
  await("its quick fix", function()
    return line(3):find("😀 */ // CHECK-NEXT: ret", 1, true) ~= nil and #vim.diagnostic.get(0) == 0
  end)
  await("colours", function()
    return vim.inspect(vim.lsp.semantic_tokens.get_at_pos(0, 1, 4)):find("keyword") ~= nil
  end)
  move_to("SUM]]")
  vim.lsp.buf.definition()
  await("the definition", function()
    return vim.fn.line(".") == 2
  end)
  vim.lsp.buf.rename("TOTAL")
  await("a rename", function()
    return line(2):find("[[TOTAL:", 1, true) ~= nil and line(3):find("[[TOTAL]]", 1, true) ~= nil
  end)
  assert(ask("textDocument/completion", "TOTAL]]"):find('label = "TOTAL"'))

  assert(ask("textDocument/hover", "RUN:"):find("%clang", 1, true), "the config was evaluated without trust")
  vim.cmd.JlitTrust()
  await("the expanded RUN line", function()
    return ask("textDocument/hover", "RUN:"):find("/clang", 1, true) ~= nil
  end)

  run_lens()
  await("a mismatch on its line", only_diagnostic(2, "42"))
  fix("41")
  await("the accepted output", function()
    return line(2):find("%0, 42", 1, true) ~= nil and #vim.diagnostic.get(0) == 0
  end)
  assert(ask("textDocument/hover", "CHECK-NEXT"):find("ret i32 %2", 1, true))
  vim.cmd("3s/ret i32/ret i64/")
  await("a recheck", only_diagnostic(3, "i32"))
  vim.cmd("3s/ret i64/ret i32/")
  run_lens()
  await("a pass", function()
    return vim.inspect(vim.lsp.codelens.get({ bufnr = 0 })):find("Run test: PASS", 1, true) ~= nil
  end)

  for _, suffix in ipairs({ ".test", ".hip", ".mir", ".own" }) do
    vim.fn.writefile({ "RUN: true | FileCheck %s", "CHECK: {{(}}" }, suite .. "/plain" .. suffix)
    vim.cmd.edit(vim.fn.fnameescape(suite .. "/plain" .. suffix))
    await("a pattern error in a " .. suffix .. " file", only_diagnostic(2, "parentheses"))
  end
  vim.fn.delete(suite, "rf")
end

local passed, problem = xpcall(session, debug.traceback)
if not passed then
  io.stderr:write(problem .. "\n")
end
vim.cmd(passed and "qall!" or "cquit")
