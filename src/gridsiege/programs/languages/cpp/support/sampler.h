/* Linked into a profiled copy, and valid as C or C++. It samples the counters of counters.h, as
 * programs/profiling.py describes. */
#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <time.h>
#endif

enum { PAUSE_MILLISECONDS = 10 };

volatile gs_counts gs_counters[GS_PLACES];

#ifdef _WIN32
static long milliseconds(void) { return GetTickCount(); }

static void rest(void) { Sleep(PAUSE_MILLISECONDS); }
#else
static long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void rest(void) {
    struct timespec span = {0, PAUSE_MILLISECONDS * 1000000};
    nanosleep(&span, NULL);
}
#endif

static void* sample(void* unused) {
    long started = milliseconds();
    FILE* file = fopen("gridsiege-samples", "w");
    while (file) {
        rest();
        fprintf(file, "%ld", milliseconds() - started);
        for (gs_place place = gs_counters; place < gs_counters + GS_PLACES; place++) {
            /* As doubles, since the C libraries of Windows differ on how to print a long long. */
            fprintf(file, " %.0f %.0f %.0f %.0f", (double)place->depth, (double)place->entries,
                    (double)place->outermost_entries, (double)place->turns);
        }
        fputc('\n', file);
        fflush(file);
    }
    return NULL;
}

#ifdef _WIN32
static DWORD WINAPI sample_on_windows(void* unused) { return sample(unused) != NULL; }
#endif

__attribute__((constructor(101))) static void start(void) {
#ifdef _WIN32
    CreateThread(NULL, 0, sample_on_windows, NULL, 0, NULL);
#else
    pthread_t thread;
    pthread_create(&thread, NULL, sample, NULL);
#endif
}
