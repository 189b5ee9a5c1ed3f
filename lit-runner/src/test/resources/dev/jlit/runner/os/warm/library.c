// Stands in for libLLVM. The variable AT_LOAD chooses something for its constructor to do.
#define _GNU_SOURCE
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

const char *version = VERSION;
const char *producer;
int stderr_seeks;

static struct { int argc; char **argv; } volatile kept;
static volatile long sink;
static char copy[64];

static void *idle(void *nothing) { pause(); return nothing; }

static int draw_byte(int read) {
  char byte;
  return getrandom(&byte, 1, GRND_NONBLOCK) == 1 && read && byte == 42;
}

static char *find_test_name(void) {
  char **each = environ, name[] = "LIT_CURRENT_TESTCASE=";
  while (strncmp(*each, name, strlen(name))) each++;
  return *each + strlen(name);
}

__attribute__((constructor)) static void load(int argc, char **argv, char **envp) {
  producer = getenv("PRODUCER");
  stderr_seeks = lseek(2, 0, SEEK_CUR) >= 0;
  sink = (long)malloc(1);
  const char *deed = getenv("AT_LOAD") ? getenv("AT_LOAD") : "";
  char text[4096];
  // Only a load that takes some milliseconds is worth holding.
  if (strcmp(deed, "hurry")) for (int i = 0; i < 500000; i++) sink = 1000003 / (sink | 1) + 1000003 % (i + 1);
  pthread_t thread;
#define WHEN(name) if (!strcmp(deed, name))
  WHEN("thread") pthread_create(&thread, NULL, idle, NULL);
  WHEN("pid") sink = getpid();
  WHEN("random") sink = getrandom(text, 16, 0);
  WHEN("random-word") getrandom((void *)&sink, sizeof sink, GRND_NONBLOCK);
  WHEN("random-byte") sink = draw_byte(1);
  WHEN("lent-random-byte") getrandom(copy, 1, GRND_NONBLOCK);
  WHEN("unread-random-byte") sink = draw_byte(0);
  WHEN("time") srand(time(NULL));
  WHEN("clock") sink = clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0});
  WHEN("stdin") sink = read(0, text, 1);
  WHEN("urandom") close(open("/dev/urandom", O_RDONLY));
  WHEN("proc") close(open("/proc/self/cmdline", O_RDONLY));
  WHEN("folder") sink = (long)getcwd(text, sizeof text);
  WHEN("relative") version = access("settings", R_OK) ? version : "set";
  WHEN("relative-found") sink = access(".", R_OK);
  WHEN("print") sink = write(1, "", 0);
  WHEN("stdout") sink = lseek(1, 0, SEEK_CUR);
  WHEN("open") sink = open("/etc/passwd", O_RDONLY);
  WHEN("share") sink = (long)mmap(NULL, 1, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  WHEN("large") sink = (long)malloc(80 << 20);
  WHEN("new-variable") setenv("ADDED", "1", 1);
  WHEN("noted-and-new-variable") sink = (long)envp, setenv("ADDED", "1", 1);
  WHEN("noted-and-cleared") sink = (long)envp, clearenv();
  WHEN("keep-test-name") sink = (long)getenv("LIT_CURRENT_TESTCASE");
  WHEN("copy-test-name") strcpy(copy + 3, getenv("LIT_CURRENT_TESTCASE"));
  WHEN("hash-test-name") sink = strlen(getenv("LIT_CURRENT_TESTCASE"));
  WHEN("keep-found-test-name") sink = (long)find_test_name();
  WHEN("copy-found-test-name") strcpy(copy + 3, find_test_name());
  WHEN("secure-getenv") version = secure_getenv("CHOICE") ? "chosen" : version;
  WHEN("built-name") sprintf(text, "%s%s", "CHO", argc ? "ICE" : ""), version = getenv(text) ? "chosen" : version;
  WHEN("walk-environ") for (char **each = environ; *each; each++) version = strcmp(*each, "CHOICE=1") ? version : "chosen";
  WHEN("walk-envp") for (char **each = envp; *each; each++) version = strcmp(*each, "CHOICE=1") ? version : "chosen";
  WHEN("locale") version = setlocale(LC_NUMERIC, "") ? version : "chosen";
  WHEN("long-name") version = getenv(memset(calloc(1, 5001), 'X', 5000)) ? "chosen" : version;
  WHEN("block-signals") sigfillset((sigset_t *)text), sigprocmask(SIG_BLOCK, (sigset_t *)text, NULL);
  WHEN("linked-proc") close(open("/usr/../proc/version", O_RDONLY));
  WHEN("old-variable") setenv("AT_LOAD", "changed", 1);
  WHEN("read-arguments") sink = argc > 1 && argv[1][0];
  WHEN("keep-arguments") kept.argc = argc, kept.argv = argv;
  WHEN("spin") while (argc > 9) {}
}
