// A library that is opened late. glibc hands its constructor the arguments that it noted at first.
#include <stdio.h>

__attribute__((constructor)) static void load(int argc, char **argv) {
  printf("plugin: %d %s\n", argc, argv[argc - 1]);
}
