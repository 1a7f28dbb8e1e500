"""Where everything stands in the two arrays of 64-bit integers on which the kernel works.

`words` holds the system: first the game's rows, then each player's states and lotteries. An index
into it is a *position*. `runs` holds a record for each run. The names below are offsets.

With two actions of depth 1, L in the medium (0.8, 0.6) is these twelve words:

    position  0   tally, threshold of 0.8         the row of action 0
              2   tally, threshold of 0.6         the row of action 1
              4   weight 0, visits, 8, 4          state 0: to state 1 on a loss, and stay on a win
              8   weight 2, visits, 4, 8          state 1
"""

# A *row* of the game serves one key in one regime. Its tally counts the plays that used it. Its
# thresholds are each player's to win or, if one draw decides for all, those between the outcomes.
# With regimes there follow those between the next regimes, after a loss and then after a win.
TALLY, THRESHOLDS = 0, 1

# A *state* stands at an even position. The weights of all the players' states add up to the
# position of the row that they play. Its *moves* are pairs, for a loss and for a win: one pair
# for each of the player's *picks*, which are equally likely. A move is the position of the next
# state or, if it is odd, of a lottery.
WEIGHT, VISITS, MOVES = 0, 1, 2

# A *lottery* is a random move that picks cannot express. It lists its branches, each a threshold
# and then the position of a state. The first threshold that the luck is below wins.
BRANCH_STATE, BRANCH_WORDS = 1, 2

# A scheme has a state for each action, and all its moves are lotteries whose odds change. Such a
# lottery has the mark where a threshold would be, then the position of the scheme's first state,
# where its probabilities begin in `Numbers.chances`, the action just played, and their number.
SCHEME_MARK = 0
FIRST_STATE, FIRST_CHANCE, PLAYED, ACTIONS = 1, 2, 3, 4
SCHEME_STATE_WORDS = MOVES + 2
# One spare word keeps the next lottery at an odd position.
SCHEME_LOTTERY_WORDS = 6

# A run's *record* has its key for draws and its regime, and then two words for each player: the
# position of its state, and its count of wins.
KEY, REGIME, PLAYERS = 0, 1, 2
STATES, WINS = slice(PLAYERS, None, 2), slice(PLAYERS + 1, None, 2)
