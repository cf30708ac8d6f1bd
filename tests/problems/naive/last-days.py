def solve(words):
    n, *jobs = map(int, words)
    schedules = [(0, 0)]
    for day in range(n):
        length, pay = jobs[2 * day : 2 * day + 2]
        schedules += [(day + length, total + pay) for free, total in schedules if free <= day]
    return max(total for free, total in schedules if free <= n)
