AROUND = {"U": "BRFL", "D": "FRBL", "F": "URDL", "B": "ULDR", "L": "UFDB", "R": "UBDF"}
"""The neighbours of each face, clockwise."""


def solve(words):
    """Follows each top sticker back in time. It is known by its face and its piece's faces."""
    colours, letters = dict(zip("UDFBLR", "wyrogb", strict=True)), ""
    for piece in "UBL", "UB", "UBR", "UL", "U", "UR", "UFL", "UF", "UFR":
        for face, sense in reversed(words[1:]):
            if face in piece:
                ring = AROUND[face] if sense == "-" else AROUND[face][::-1]
                piece = piece.translate(str.maketrans(ring, ring[1:] + ring[0]))
        letters += colours[piece[0]]
    return f"{letters[:3]} {letters[3:6]} {letters[6:]}"
