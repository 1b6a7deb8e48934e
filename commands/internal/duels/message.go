package duels

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

// A View makes the public message of a duel.
type View struct{}

// Message implements [duels.View].
func (View) Message(d duels.Duel) chat.Reply { return duelPost(d, duelMessage) }

// duelPost makes a post about a duel, with its [chat.Reply.Nameless].
func duelPost(d duels.Duel, word func(duels.Duel) chat.Reply) chat.Reply {
	reply := word(d)
	d.Pairing.Sides[0].Name, d.Pairing.Sides[1].Name = "", ""
	reply.Nameless = word(d).Text
	return reply
}

func duelMessage(d duels.Duel) chat.Reply {
	switch sides := d.Duel.Sides; {
	case d.Duel.Accepted && d.Settled():
		return chat.Reply{
			Text:    joinLines(result(d), taskList(d, "nobody"), ratings(d)),
			Buttons: [][]chat.Button{{rematchButton(d), leaderboard.Button("Ratings", ranking, "")}},
		}
	case d.Duel.Accepted:
		return scoreboard(d)
	case sides[0].Quit:
		return chat.Reply{Text: boldName(d, 0) + " withdrew a challenge to a duel."}
	case sides[1].Quit:
		return chat.Reply{Text: "A challenge by " + boldName(d, 0) + " was declined."}
	case d.Settled():
		return chat.Reply{Text: "A challenge by " + boldName(d, 0) + " lapsed unanswered."}
	}
	return invitation(d)
}

func invitation(d duels.Duel) chat.Reply {
	whom, ping := "anyone", []string(nil)
	if opponent := d.Pairing.Sides[1].User; opponent != "" {
		whom, ping = chat.Mention(opponent), []string{opponent}
	}
	accept := primary(duelButton("Accept", "duel-accept", d))
	return chat.Reply{
		Text: joinLines(
			fmt.Sprintf("%s challenges %s to a duel!", boldName(d, 0), whom),
			fmt.Sprintf("You get the same five easy tasks. The first solve takes a task, and three win, within %s.",
				when.Spell(contest.DuelTime)),
			chat.Small("The challenge lapses "+chat.FromNow(d.Ends())+"."),
		),
		Buttons: [][]chat.Button{
			{accept, duelButton("Decline", "duel-decline", d), duelButton("Withdraw", "duel-withdraw", d)},
		},
		Ping: ping,
	}
}

// Accepted implements [duels.View].
func (View) Accepted(d duels.Duel) chat.Reply { return duelPost(d, acceptance) }

func acceptance(d duels.Duel) chat.Reply {
	challenger := d.Pairing.Sides[0].User
	return chat.Reply{
		Text:    fmt.Sprintf("%s, %s accepted your challenge!", chat.Mention(challenger), boldName(d, 1)),
		Buttons: [][]chat.Button{{playButton(d)}},
		Ping:    []string{challenger},
	}
}

func scoreboard(d duels.Duel) chat.Reply {
	return chat.Reply{
		Text: joinLines(
			fmt.Sprintf("Duel: %s %s %s", boldName(d, 0), score(d, 0), boldName(d, 1)),
			taskList(d, "open"),
			"Three tasks win. It ends "+chat.FromNow(d.Ends())+".",
			unrated(d),
		),
		Buttons: [][]chat.Button{{playButton(d)}, {duelButton("Give up", "duel-give-up", d)}},
	}
}

func playButton(d duels.Duel) chat.Button { return primary(duelButton("Play", "duel-play", d)) }

func rematchButton(d duels.Duel) chat.Button {
	return primary(duelButton("Rematch", "duel-rematch", d))
}

func primary(button chat.Button) chat.Button {
	button.Primary = true
	return button
}

// taskList says who took each task.
func taskList(d duels.Duel, untaken string) string {
	var lines []string
	for i, source := range d.Tasks {
		who := untaken
		if taker := d.Duel.Taker(i + 1); taker >= 0 {
			who = boldName(d, taker)
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, source.Name, who))
	}
	return joinLines(lines...)
}

// result says how a duel ended.
func result(d duels.Duel) string {
	winner := 0
	switch d.Duel.Result() {
	case "":
		return fmt.Sprintf("Neither %s nor %s took a task, so the duel has no result.", boldName(d, 0), boldName(d, 1))
	case history.Drew:
		return fmt.Sprintf("%s and %s drew their duel, %s.", boldName(d, 0), boldName(d, 1), score(d, 0))
	case history.Lost:
		winner = 1
	}
	if loser := 1 - winner; d.Duel.Sides[loser].Quit {
		format := "%s won the duel: %s gave up at %s."
		if d.Duel.Sides[loser].Score() > d.Duel.Sides[winner].Score() {
			format = "%s won the duel: %s gave up while leading %s."
		}
		return fmt.Sprintf(format, boldName(d, winner), boldName(d, loser), score(d, loser))
	}
	return fmt.Sprintf("%s beat %s in a duel, %s.", boldName(d, winner), boldName(d, 1-winner), score(d, winner))
}

// ratings says what a finished duel did to them.
func ratings(d duels.Duel) string {
	if !d.Pairing.Rated || d.Pairing.Result == "" {
		return unrated(d)
	}
	var changes []string
	for side := range d.Pairing.Sides {
		rating, change := ratingAfter(d.Pairing, side)
		changes = append(changes, fmt.Sprintf("%s %d (%+d)", boldName(d, side), rating, change))
	}
	return "Ratings: " + strings.Join(changes, ", ")
}

// ratingAfter returns a side's rating after a duel, and how far that moved it.
func ratingAfter(p history.Pairing, side int) (rating, change int) {
	rating = round(duels.RatingsAfter(p)[side].Value)
	return rating, rating - round(duels.Strength(p.Sides[side].Rating, p.Began).Value)
}

func unrated(d duels.Duel) string {
	if d.Pairing.Rated {
		return ""
	}
	return chat.Small(fmt.Sprintf("Unrated: the same two get %d rated duels in 24 hours.", duels.RatedPerDay))
}

// score puts one side's first.
func score(d duels.Duel, first int) string {
	return fmt.Sprintf("%d–%d", d.Duel.Sides[first].Score(), d.Duel.Sides[1-first].Score())
}

func name(d duels.Duel, side int) string { return ui.KnownAs(d.Pairing.Sides[side].Name) }

func boldName(d duels.Duel, side int) string {
	return boldMember(d.Pairing.Sides[side].User, d.Pairing.Sides[side].Name)
}

// boldMember shows a name or, if that is left out, a mention. A forgotten member has neither.
func boldMember(user, name string) string {
	if name == "" && user != "" {
		return chat.Mention(user)
	}
	return chat.Bold(ui.KnownAs(name))
}

func round(rating float64) int { return int(math.Round(rating)) }

// joinLines leaves out those that are empty.
func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Replay implements [duels.View]. It leaves out the tasks on which nobody has a move.
func (View) Replay(d duels.Duel, steps []duels.Steps) ([]chat.File, error) {
	var played []render.DuelTask
	for i, steps := range steps {
		shown := render.DuelTask{Number: i + 1, Taker: d.Duel.Taker(i + 1), Moves: [2]int{len(steps[0]), len(steps[1])}}
		if shown.Moves == [2]int{} && shown.Taker < 0 {
			continue
		}
		asked, err := d.Task(shown.Number, 0)
		if err != nil {
			return nil, err
		}
		shown.Board = func(side, moves int) render.Picture {
			return task.Resume(asked.Board, strings.Join(steps[side][:moves], " ")).Snapshot()
		}
		played = append(played, shown)
	}
	if len(played) == 0 {
		return nil, nil
	}
	file, alt, err := render.DuelGIF([2]string{name(d, 0), name(d, 1)}, played)
	if err != nil {
		return nil, err
	}
	return []chat.File{{Name: "replay.gif", Data: file, Alt: alt}}, nil
}
