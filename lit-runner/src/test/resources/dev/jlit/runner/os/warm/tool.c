// Stands in for one of LLVM's tools. Its first argument says what to do.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

extern const char *version, *producer;
extern int stderr_seeks;

static void show_file(const char *path, const char *prefixes) {
  FILE *file = fopen(path, "r");
  char *line = NULL, name[64];
  size_t size;
  while (getdelim(&line, &size, prefixes ? '\n' : 0, file) > 0) {
    if (!prefixes || (sscanf(line, "%63s", name) == 1 && strstr(prefixes, name) && strcmp(name, "Pid:")))
      printf("%s: [%s]\n", path, line);
  }
  fclose(file);
}

static void describe(int argc, char **argv, char **envp) {
  char text[4096] = "";
  for (int i = 0; i < argc; i++) printf("argument %d: [%s]\n", i, argv[i]);
  for (char **each = environ; *each; each++) printf("variable: [%s]\n", *each);
  printf("vectors adjoin: %d\n", envp == environ && envp == argv + argc + 1);
  printf("name: %s, file: %s\n", program_invocation_name, (char *)getauxval(AT_EXECFN));
  printf("exe: %s\n", realpath("/proc/self/exe", text));
  printf("folder: %s, umask: %o\n", getcwd(text, sizeof text), umask(0));
  printf("parent: %d, group: %d, session: %d\n", getppid(), getpgrp(), getsid(0));
  printf("producer: %s, stderr seeks: %d\n", producer ? producer : "none", stderr_seeks);
  show_file("/proc/self/cmdline", NULL);
  show_file("/proc/self/environ", NULL);
  show_file("/proc/self/status", "Name: TracerPid: Threads: SigPnd: ShdPnd: Uid: Seccomp:");
  show_file("/proc/self/limits", "Max");
  sigset_t blocked;
  sigprocmask(0, NULL, &blocked);
  for (int signal = 1; signal < 32; signal++) {
    struct sigaction action;
    sigaction(signal, NULL, &action);
    // The JVM's threads block SIGQUIT, which no test should inherit.
    printf("signal %d: %p %d\n", signal, action.sa_handler, signal != SIGQUIT && sigismember(&blocked, signal));
  }
  for (int fd = 0; fd < 1024; fd++) {
    struct stat status;
    if (!fstat(fd, &status))
      printf("descriptor %d: %o %o %d\n", fd, status.st_mode & S_IFMT, fcntl(fd, F_GETFL) & (O_ACCMODE | O_APPEND | O_NONBLOCK), fcntl(fd, F_GETFD));
  }
  // glibc derives this clock from the thread id that it has cached.
  clockid_t clock;
  struct timespec now;
  pthread_getcpuclockid(pthread_self(), &clock);
  printf("knows its thread: %d\n", !clock_gettime(clock, &now));
  void *head;
  size_t length;
  syscall(SYS_get_robust_list, 0, &head, &length);
  printf("has a robust list: %d\n", head != NULL);
}

static void show_backtrace(void) {
  void *frames[16];
  Dl_info info;
  for (int i = 0, count = backtrace(frames, 16); i < count && dladdr(frames[i], &info); i++)
    printf("%s+%tx\n", info.dli_fname, (char *)frames[i] - (char *)info.dli_fbase);
}

static void *outlive_main(void *first) {
  pthread_join((pthread_t)first, NULL);
  puts("main has ended");
  return NULL;
}

static int descend(int kilobytes) {
  volatile char frame[1 << 16] = {1};
  return kilobytes > 0 ? descend(kilobytes - 64) + frame[0] : 0;
}

// Runs a command under a filter that answers one system call in this way.
static void filter(int call, unsigned action, char **command) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, action),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules});
  execv(command[0], command);
}

int main(int argc, char **argv, char **envp) {
#define WHEN(name) if (!strcmp(argv[1], name))
  WHEN("describe") describe(argc, argv, envp);
  WHEN("backtrace") show_backtrace();
  WHEN("end-thread") pthread_create(&(pthread_t){0}, NULL, outlive_main, (void *)pthread_self()), pthread_exit(NULL);
  WHEN("version") puts(version);
  WHEN("exit") return atoi(argv[2]);
  WHEN("raise") raise(atoi(argv[2]));
  WHEN("descend") descend(atoi(argv[2]));
  WHEN("open") return !dlopen(argv[2], RTLD_NOW);
  WHEN("exec") execv("/proc/self/exe", argv + 1);
  WHEN("forbid-ptrace") filter(SYS_ptrace, SECCOMP_RET_ERRNO | EPERM, argv + 2);
  WHEN("no-huge-pages") prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), execv(argv[2], argv + 2);
  WHEN("kill-on") filter(atoi(argv[2]), SECCOMP_RET_KILL_PROCESS, argv + 3);
  WHEN("layout") {
    printf("layout %p\n", (void *)version);
    if (argc > 2) fprintf(fopen(argv[strcmp(argv[2], "-o") ? 2 : 3], "w"), "layout %p\n", (void *)version);
  }
  WHEN("layout-to-variable") fprintf(fopen(getenv("OUT"), "w"), "%p\n", (void *)version);
  WHEN("beside") fprintf(fopen(strcat(strcpy(malloc(4096), argv[3]), argv[4]), "w"), "%p\n", (void *)version);
  WHEN("expect") printf("layout: %p\n", (void *)version);
  WHEN("fill") puts("layout"), chdir(argv[2]), fprintf(fopen("e/f", "w"), "%p\n", (void *)version);
  WHEN("copy") for (int c; (c = getchar()) != EOF;) putchar(c), fflush(stdout), fputc('.', stderr);
  WHEN("addresses") {
    for (int i = 0; i < 10000; i++) memset(malloc(100), 1, 100);
    printf("heap %p\nstack %p\nseed %lx\n", malloc(100), (void *)&argc, *(long *)getauxval(AT_RANDOM));
  }
  WHEN("late") if (!fork()) usleep(200000), dprintf(atoi(argv[2]), "late");
  WHEN("orphan") {
    if (!fork()) {
      if (!fork()) printf("%d\n", getpid()), fflush(stdout), pause();
      _exit(0);
    }
    pause();
  }
  return 0;
}
