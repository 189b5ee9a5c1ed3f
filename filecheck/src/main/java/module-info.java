/** LLVM's FileCheck as a library and a command. Start with {@link dev.jlit.filecheck.FileCheck}. */
module dev.jlit.filecheck {
  requires static org.jspecify;

  exports dev.jlit.filecheck;
  exports dev.jlit.filecheck.cli;
  exports dev.jlit.filecheck.explain;
}
