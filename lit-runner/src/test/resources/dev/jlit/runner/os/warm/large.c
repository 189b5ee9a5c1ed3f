// A library with enough code and constants for huge pages. It names no file in /proc unless asked.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 6 << 20, MIDDLE = SIZE / 2 };

// Each page of the table holds its own number.
asm(".section .rodata\n.balign 4096\ntable:\n.rept 3072\n.fill 1024, 4, (. - table) / 4096\n.endr\n"
    ".text\n.skip 3 << 20\n"
    ".globl through\n.type through, @function\nthrough:\n.cfi_startproc\n"
    "push %rax\n.cfi_adjust_cfa_offset 8\ncall *%rdi\npop %rax\n.cfi_adjust_cfa_offset -8\nret\n"
    ".cfi_endproc\n.size through, . - through\n.skip 3 << 20\n");
extern __attribute__((visibility("hidden"))) int table[];
void through(void (*)(void));

#ifdef NAMES_MAPS
const char *maps = "/proc/self/maps";
#endif

__attribute__((constructor)) static void load(void) {
  if (getenv("PATCH")) {
    int *page = table + MIDDLE / 4;
    mprotect(page, 4096, PROT_READ | PROT_WRITE);
    *page = 0;
    mprotect(page, 4096, PROT_READ);
  }
}

static void show_caller(void) {
  void *frames[2];
  Dl_info info;
  backtrace(frames, 2);
  dladdr(frames[1], &info);
  printf("%s in %s\n", info.dli_sname, info.dli_fname);
}

// Uses the first half of the table and all the code, and stays until it has surely been watched.
__attribute__((destructor)) static void work(void) {
  unsigned long sum = 0;
  for (int i = 0; i < SIZE / 4; i += 1024) sum = sum * 31 + table[i];
  for (int i = -MIDDLE; i < MIDDLE; i += 4096) sum = sum * 31 + ((char *)through)[i];
  printf("sum %lx\n", sum);
  through(show_caller);
  usleep(5000);
}
