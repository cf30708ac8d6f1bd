from heapq import heappop, heappush


def solve(words):
    n, *sea = map(int, words)
    start = sea.index(9)
    sea[start], size, eaten, total = 0, 2, 0, 0
    heap, seen = [(0, start)], set()
    while heap:
        time, place = heappop(heap)
        if place in seen or sea[place] > size:
            continue
        if 0 < sea[place] < size:
            sea[place], eaten, total, heap, seen = 0, eaten + 1, time, [], set()
            if eaten == size:
                size, eaten = size + 1, 0
        seen.add(place)
        for near in place - n, place + n, place - (place % n > 0), place + (place % n < n - 1):
            if 0 <= near < n * n:
                heappush(heap, (time + 1, near))
    return total
