/* Forced into the profiled copy of a C or C++ program. It includes nothing, so that no name of the
 * program's can clash, and its macros use no type that a program may have redefined. */
typedef struct {
    long long depth, entries, outermost_entries, turns;
} gs_counts;
typedef volatile gs_counts* gs_place;

#ifdef __cplusplus
extern "C" volatile gs_counts gs_counters[GS_PLACES];
#else
extern volatile gs_counts gs_counters[GS_PLACES];
#endif

static inline gs_place gs_enter(gs_place place) {
    if (!place->depth) place->outermost_entries += 1;
    place->entries += 1;
    place->depth += 1;
    return place;
}

static inline void gs_leave(gs_place* place) { (*place)->depth -= 1; }

static inline int gs_turn(gs_place place) {
    place->turns += 1;
    return 0;
}

/* Declares a variable whose scope is the stay in a place, however that is left. */
#define GS_INSIDE(number) \
    gs_place gs_inside __attribute__((cleanup(gs_leave))) = gs_enter(gs_counters + number)

/* These two go before a statement. They need nothing after it, where a macro may hide its end. */
#define GS_LOOP(number) for (GS_INSIDE(number), gs_once = gs_inside; gs_once; gs_once = 0)
#define GS_TURN(number) if (gs_turn(gs_counters + number)) {} else
