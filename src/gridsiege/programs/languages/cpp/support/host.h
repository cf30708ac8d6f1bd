/* The host of C and C++ programs, whose protocol is in host.py. It is linked into each.
 *
 * With GRIDSIEGE_HOSTING set it takes over before the program's own initialisers, and forks a copy
 * for each run. Compiled with SWITCHED it is the main function of a switched build, and given an
 * argument it then runs the program in place, since Windows cannot fork.
 * It avoids calls such as `read`, `open` and `dup`, since programs use those names themselves. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#define RECEIVE(text, size) _read(REQUESTS, text, size)
#define SEND(text, size) _write(REPLIES, text, size)
#else
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#define RECEIVE(text, size) readv(REQUESTS, &(struct iovec){text, size}, 1)
#define SEND(text, size) writev(REPLIES, &(struct iovec){text, size}, 1)
#endif

enum { REQUESTS = 30, REPLIES = 31, MOST_SWITCHED_BYTES = 384 << 20 };

static char request[4096];
static struct Ending { long long microseconds, steps; int status, strayed; } own, *ending = &own;

static void take_streams(void) {
    dup2(0, REQUESTS), dup2(1, REPLIES);
    dup2(fileno(fopen("gridsiege-input", "r")), 0);
    dup2(fileno(fopen("gridsiege-hosted-output", "a")), 1);
    dup2(fileno(fopen("gridsiege-hosted-errors", "a")), 2);
}

/* Replies to the last request, and waits for the next. */
static void next_request(void) {
    char reply[100];
    SEND(reply, sprintf(reply, "gridsiege %d %ld %ld %d\n", ending->status,
                        (long)ending->microseconds, (long)ending->steps, ending->strayed));
    const long length = RECEIVE(request, sizeof request - 1);
    if (length <= 0) _exit(0);
    request[length] = 0;
    memset(ending, 0, sizeof *ending);
    lseek(0, 0, SEEK_SET);
}

/* Returns only in the forked copies, each of which does one run. */
static void fork_for_each_request(void) {
#ifndef _WIN32
    for (;;) {
        next_request();
        int status;
        struct rusage used;
        pid_t copy = fork();
        if (copy == 0) return;
        if (copy < 0 || wait4(copy, &status, 0, &used) < 0) _exit(1);
        ending->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        ending->microseconds = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL +
                               used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    }
#endif
}

#ifndef SWITCHED
__attribute__((constructor(101))) static void gridsiege_host(int count, char** arguments) {
    if (!getenv("GRIDSIEGE_HOSTING")) return;
    unsetenv("GRIDSIEGE_HOSTING");
    take_streams();
    fork_for_each_request();
#if defined(__GLIBC__) || defined(__APPLE__) /* other systems give a constructor no arguments */
    static char seed[32];
    if (count == 2 && sscanf(request, "%*s %31s", seed) == 1) arguments[1] = seed;
#endif
}
#else
int gs_at[1 << 13], gs_in_place;
long long gs_steps;
void gs_reset(void), gs_run(void);
static jmp_buf way_out;

int gs_exit(int status) {
    ending->status = status;
    longjmp(way_out, 1);
}

/* What -fsanitize calls. Its own library is not needed, which MinGW lacks. */
void __ubsan_handle_out_of_bounds(void* place, void* index) {
    ending->strayed = 1;
    if (gs_in_place) gs_exit(1); /* before it can spoil the runs that follow */
}

void __ubsan_handle_missing_return(void* place) { gs_exit(1); }

static void run_switched(void) {
    char* rest = request;
    const long allowed = gs_steps = strtol(rest, &rest, 10);
    while (rest[0] == ' ' && rest[1] != '\n') {
        long site = strtol(rest, &rest, 10);
        gs_at[site] = (int)strtol(rest, &rest, 10);
    }
    if (!setjmp(way_out)) gs_reset(), gs_run();
    fflush(NULL);
    ending->steps = allowed - gs_steps;
}

int main(int count, char** arguments) {
    /* A crash that the system sees is reported to it, which is slow. */
    signal(SIGSEGV, _exit), signal(SIGFPE, _exit), signal(SIGABRT, _exit);
    take_streams();
    for (gs_in_place = count > 1; gs_in_place; run_switched()) {
        next_request();
        memset(gs_at, 0, sizeof gs_at);
        if (!freopen("gridsiege-input", "r", stdin)) return 1;
    }
#ifndef _WIN32
    ending = mmap(0, sizeof *ending, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_SWITCHED_BYTES, MOST_SWITCHED_BYTES});
    fork_for_each_request();
    run_switched();
    _exit(ending->status != 0);
#endif
}
#endif
