"""Words that a global variable of C++ cannot be called, after `using namespace std`.

A starter's names have no underscore, so only single words can clash. Left out are those that
nobody would choose, such as wcsncpy.
"""

_KEYWORDS = """
    alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const
    consteval constexpr constinit continue decltype default delete do double else enum explicit
    export extern false float for friend goto if import inline int long module mutable namespace new
    noexcept not nullptr operator or private protected public register requires return short signed
    sizeof static struct switch template this throw true try typedef typeid typename typeof union
    unsigned using virtual void volatile while xor
"""
_STANDARD_LIBRARY = """
    accumulate advance align allocator any apply arg array async atomic barrier begin beta bind
    bitset byte centi cerr chrono cin clamp clog collate complex conditional conj conjunction copy
    count cout data dec deca decay deci deque destroy disjunction distance divides empty end endian
    endl ends equal erase exception exchange execution expected extent filesystem fill find fixed
    flush format forward function future gcd generate generator get getline giga greater hash hex
    identity ignore imag includes integral internal invoke ios iota iterator kilo latch launch lcm
    left less list literals locale lock map max mega merge messages micro midpoint milli min minmax
    minus mismatch modulus movable move multimap multiplies multiset mutex nano negate negation next
    norm numbers oct optional pair partition placeholders plus polar popcount predicate prev print
    proj projected promise queue quoted ranges rank ratio real reduce ref regex regular relation
    rend replace reverse right rotate sample scientific search set shuffle size slice sort span
    stack std string swap terminate thread tie transform tuple unexpected unique unreachable
    uppercase variant vector views visit ws
"""
_C_LIBRARY_AND_MACROS = """
    abort abs access acct acos alarm asin assert atan basename brk cbrt ceil clock clone close cos
    cosh crypt daemon daylight div dup environ erf errno exit exp fabs finite floor fma fmax fmin
    fmod fork free gamma gets hypot index j0 j1 jn kill labs link linux log log10 log2 nan nice open
    pause pipe pow printf puts raise rand random read remainder remove rename revoke rewind rindex
    round scanf select signal sin sinh sleep sqrt stderr stdin stdout swab sync system tan tanh time
    timezone tm trunc truncate uint ulong unix unlink write y0 y1 yn
"""

TAKEN = frozenset((_KEYWORDS + _STANDARD_LIBRARY + _C_LIBRARY_AND_MACROS).split())
