"""What sets each kind of home, and each kind of evening, apart from the others."""

from dataclasses import dataclass, field, replace

from .camera_faults import CameraFaults
from .stacking import RoundWishes

SMALL, LARGE = (960, 540), (1280, 720)
ONE_LONG_ROUND = RoundWishes(plays=(22, 30))


@dataclass(frozen=True)
class Household:
    """A family, its table and its camera. The seed of a clip chooses whatever is left open here."""

    players: int = 3
    seat_offsets: tuple[float, ...] = ()  # degrees clockwise from seat 0. By default the seats are evenly spaced.
    seat_on_long_side: tuple[int, float] | None = None  # a seat, and its degrees from the middle of that side
    card_color_sleeves: bool = False
    held_fans: bool = False  # The players hold their cards where the camera sees them.
    open_hand: bool = False  # A child's cards lie face up on the table.
    toddler: bool = False  # A child cannot reach the piles, and a neighbour helps.
    served_penalty_share: float = 0  # of the penalties, which are dealt by whoever gave them
    changes_places: bool = False  # Two people change places after each round.

    piles_apart_mm: tuple[float, float] = (100, 135)
    scatter_mm: float = 8  # how far from the pile's middle cards usually land
    drift_mm: float = 0  # how far each play takes the pile from the draw pile
    tray: bool = False
    snacks: bool = False
    interruptions: tuple[str, ...] = ()  # methods of `Interruptions`, in the order in which they come in a round

    rounds: int = 1
    wishes: RoundWishes = ONE_LONG_ROUND
    wrong_cards: int = 2  # in the whole clip
    cards_out_of_turn: int = 1
    ending: str | None = None  # how leftovers are shown. With none, the clip stops when someone goes out.
    deals_first_round: bool = False  # The clip begins with a deal in view.
    begins_late: bool = False  # The clip begins in the middle of the round.

    size: tuple[int, int] = SMALL
    frame_rates: tuple[float, ...] = (10, 15)
    table_mm: tuple[float, float] = (370, 480)  # how much of the table the picture's shorter side takes in
    faults: CameraFaults = field(default_factory=CameraFaults)


_SHORT_ROUNDS = Household(rounds=2, wishes=RoundWishes(), ending="places", table_mm=(480, 540))

HOMES = {
    "sleeves": Household(players=4, card_color_sleeves=True, size=LARGE),
    "webcam": Household(
        players=2, size=(640, 480), frame_rates=(30,), faults=CameraFaults(grain=1.5, pumping=0.8, barrel=0.12)
    ),
    "dim": Household(frame_rates=(7.5,), faults=CameraFaults(brightness=0.45, shutter_s=0.09, grain=4)),
    "phone": Household(
        size=(720, 1280),
        frame_rates=(10,),
        table_mm=(400, 480),
        faults=CameraFaults(pumping=0.9, jpeg_quality=35, gaps_per_s=0.6),
    ),
    "snacks": Household(
        players=4,
        snacks=True,
        interruptions=("snack", "snack", "snack", "pause", "snack", "snack", "snack"),
        size=LARGE,
        table_mm=(540, 600),
    ),
    "messy": Household(scatter_mm=14, drift_mm=3.5, interruptions=("tidy", "pull"), table_mm=(480, 540)),
    "tray": Household(tray=True, piles_apart_mm=(70, 74), wishes=replace(ONE_LONG_ROUND, action_first=True)),
    "sofa": Household(seat_offsets=(0, 42, 84), interruptions=("lean", "lean"), faults=CameraFaults(grain=1.5)),
    "benches": Household(
        players=4,
        seat_offsets=(0, 50, 180, 230),
        seat_on_long_side=(0, 25),
        held_fans=True,
        served_penalty_share=0.6,
        piles_apart_mm=(230, 270),
        table_mm=(490, 550),
    ),
    "toddler": Household(toddler=True, table_mm=(460, 520)),
    "dealt": replace(_SHORT_ROUNDS, wishes=RoundWishes(action_first=True), deals_first_round=True),
    "late": Household(begins_late=True, interruptions=("lean", "cat"), wishes=RoundWishes(plays=(28, 36))),
    "swapped": replace(_SHORT_ROUNDS, players=4, changes_places=True),
}

_EVENING = replace(_SHORT_ROUNDS, wrong_cards=1, cards_out_of_turn=0, size=LARGE, table_mm=(470, 560))

ENDINGS = {
    "places": replace(_EVENING, ending="places", players=5, held_fans=True, table_mm=(570, 630)),
    "middle": replace(_EVENING, ending="middle", players=4, table_mm=(490, 570)),
    "singly": replace(_EVENING, ending="singly", players=2, held_fans=True, size=SMALL, table_mm=(470, 520)),
    "batches": replace(_EVENING, ending="batches", wishes=RoundWishes(twin_left=True), size=SMALL, table_mm=(430, 490)),
    "child": replace(_EVENING, ending="child", open_hand=True, seat_on_long_side=(1, 0), table_mm=(540, 600)),
    "heaped": replace(_EVENING, ending="heaped", wishes=RoundWishes(biggest_left=3)),
}
