"""Infers who played each card and who drew, from where their arms come from and what they look like.

The camera reports that a card landed on the pile, or that a hand may have gone to the draw pile, and gives the bearing
and the colours of the arm. That is weak evidence: neighbours reach from much the same direction and may look alike, one
player may act for another, and draws and even cards are missed. But the next card often settles what one card leaves
open. So this package runs a beam search. A *hypothesis* says who played each card and who drew between them. It plays
its own game by the real rules, and learns its own seats. For each sighting, every hypothesis is extended in every way
that explains it: the card was played in turn, after draws that nobody saw, out of turn, or after cards that were
missed. Each extension is weighted by a *prior*, which is how often that happens at a table, times a *likelihood*, which
is how well the arm fits that player. The *beam* keeps the few most probable hypotheses and prunes the rest. They may
differ over the last four cards, and older cards are settled.

The best hypothesis is written to the game's record at once, and what is still open goes into each event's `guess` and
`doubts`. A name or a count is sure at a probability of 0.8, and a card is called out of turn at 0.95. When a later card
changes the best hypothesis, the camera corrects its own events, but it never raises an alarm in hindsight. As soon as
anyone else adds an event that bears on the players, the record stands as it is, and the search starts again from there.

Arms show the order of the seats, but not whose each seat is. So every name is a guess until the family names the player
of one card, or says who went out. The round's events are then corrected. Names become guesses again if the seats may
as well belong to other players, or if cards come from where nobody sits. Once the names are known, naming a player for
a card that came from another player's seat swaps the two seats. When the pile turns with no hand on it, the camera has
turned, and the seats turn with it. When two players' colours come from each other's seats, they have changed places.

A name can be wrong. When one is undone or corrected, or a missed card is put in, the round's sightings are taken again
on a copy of the game in which the family was right from the start, and the record is corrected to match. The seats are
stored with the game, and are believed after a restart if the camera has not moved.

The modules, from the outside in:

- `turn_log` is the entry point. It keeps what the tracker was given, so that the family can change their minds.
- `replay` takes those sightings again, and `record_diff` corrects the record to what came of it.
- `given_names` reads from the record which of the family's names stand.
- `stored_seats` is what lasts through a restart, and its JSON.
- `turn_tracker` takes sightings, runs the search, and submits events.
- `record_sync` writes the best hypothesis as events, and corrects those that turn out wrong.
- `seat_learner` keeps the seats from one search to the next, and applies the family's corrections to them.
- `place_changes` notices that two players have changed places.
- `name_guesses` marks every name as a guess until it is known whose each seat is.
- `beam` holds the hypotheses with their probabilities, and extends and prunes them.
- `explanations` lists and weights the ways in which one hypothesis can explain a sighting.
- `hypothesis` is one version of who did what.
- `priors` says how often each thing happens at a table.
- `draw_detection` estimates how well this camera sees the draw pile.
- `reach` says how well an arm fits each player, and `helping` how often one player's arm acts for another.
- `looks` gives the likelihood of an arm's colours.
- `seats` places the players round the table, and `arm_model` gives the likelihood of an arm's bearing from one seat.
"""
