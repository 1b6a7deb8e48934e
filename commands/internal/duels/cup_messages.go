package duels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/knockout"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

// A CupView makes the public messages of a cup.
type CupView struct{}

// cupPost makes a post about a cup, with its [chat.Reply.Nameless].
func cupPost(c store.Cup, word func(store.Cup) chat.Reply) chat.Reply {
	reply := word(c)
	reply.Nameless = word(nameless(c)).Text
	return reply
}

// nameless returns a cup without its own title, its season and its players' names.
func nameless(c store.Cup) store.Cup {
	c.Title, c.Season, c.Players = cups.DefaultTitle, "", slices.Clone(c.Players)
	for i := range c.Players {
		c.Players[i].Name = ""
	}
	return c
}

func boldPlayer(c store.Cup, seed int) string {
	return boldMember(c.Player(seed).User, c.Player(seed).Name)
}

func cupButton(label, action string, c store.Cup, match int) chat.Button {
	return chat.Button{Label: label, Call: cupCall(action, c, match)}
}

// Post implements [cups.View].
func (CupView) Post(c store.Cup) chat.Reply {
	reply := cupPost(c, cupStatus)
	reply.Card, reply.Below = playersCard(c), rulingsCard(c)
	if c.Bracket.Players > 0 {
		drawn := render.Cup{Title: c.Title, Slots: c.Bracket.Slots()}
		for _, player := range c.Players {
			drawn.Names = append(drawn.Names, ui.KnownAs(player.Name))
		}
		reply.Files = []chat.File{ui.PictureFile("bracket.png", render.Bracket(drawn))}
	}
	return reply
}

// cupStatus is the text and the buttons of a cup's post.
func cupStatus(c store.Cup) (reply chat.Reply) {
	cancel := cupButton("Cancel the cup", "cup-cancel-form", c, 0)
	switch c.Phase {
	case store.CupRunning:
		reply.Text, reply.Buttons = chat.Bold(c.Title)+" is under way.", [][]chat.Button{{cancel}}
	case store.CupCancelled:
		reply.Text = chat.Bold(c.Title) + " is cancelled, and has no winner."
	case store.CupFinished, store.CupTooFew:
		reply.Text = cupEnding(c).Text
	default:
		reply.Text = fmt.Sprintf("%s is a knock-out of rated duels for %d to %d members. It starts %s, %s.\n"+
			"I ping each pair, who then have %s to press Ready. One who does not come forfeits.",
			chat.Bold(c.Title), knockout.MinPlayers, knockout.MaxPlayers, chat.When(c.Start), chat.FromNow(c.Start),
			when.Spell(c.Round))
		reply.Buttons = [][]chat.Button{
			{joinButton(c), cupButton("Leave", "cup-leave", c, 0)},
			{cupButton("Start now", "cup-start", c, 0), cancel},
		}
	}
	if c.Season != "" && c.Phase != store.CupCancelled && c.Phase != store.CupTooFew {
		reply.Text += " The cup counts in the season " + chat.Bold(c.Season) + "."
	}
	return reply
}

// playersCard lists the players. With their seeds, it is the key to the names that the picture cannot draw.
func playersCard(c store.Cup) *chat.Card {
	const nameLength = 24 // so that all fit, however many characters need escaping
	var names []string
	for i, player := range c.Players {
		name := chat.Escape(english.Shorten(ui.KnownAs(player.Name), nameLength))
		if c.Bracket.Players > 0 {
			name = fmt.Sprintf("**%d**\u00A0%s", i+1, name)
		}
		names = append(names, name)
	}
	return &chat.Card{Title: english.Count(len(names), "player"), Text: strings.Join(names, " · ")}
}

// rulingsCard shows the latest of the hosts' rulings, if there are any.
func rulingsCard(c store.Cup) *chat.Card {
	const room = 2000
	card := &chat.Card{Title: "Rulings"}
	for _, act := range slices.Backward(c.Acts) {
		if !act.Ruling() {
			continue
		}
		line := ruling(c, act) + "\n"
		if len([]rune(card.Text+line)) > room {
			card.Footer = "Earlier rulings are in this channel's posts."
			break
		}
		card.Text = line + card.Text
	}
	if card.Text == "" {
		return nil
	}
	return card
}

// Ruling implements [cups.View].
func (CupView) Ruling(c store.Cup, act store.CupAct) chat.Reply {
	reply := notice(c, ruling(c, act))
	act.Name, act.Reason = "", ""
	reply.Nameless = ruling(nameless(c), act)
	return reply
}

func ruling(c store.Cup, act store.CupAct) string {
	host, title := boldMember(act.User, act.Name), chat.Bold(c.Title)
	text := fmt.Sprintf("%s, as a host, cancelled %s.", host, title)
	if act.Kind == store.AwardedMatch {
		text = fmt.Sprintf("%s, as a host, awarded %s their match in %s.", host, boldPlayer(c, act.Winner), title)
	}
	if act.Reason != "" {
		text += " Reason: " + chat.Escape(act.Reason)
	}
	return text
}

// notice is a post that leads to how the cup stands.
func notice(c store.Cup, text string) chat.Reply {
	label := "Bracket"
	if c.Bracket.Players == 0 {
		label = "Players"
	}
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{cupButton(label, "cup-bracket", c, 0)}}}
}

// Ending implements [cups.View].
func (CupView) Ending(c store.Cup) chat.Reply { return cupPost(c, cupEnding) }

func cupEnding(c store.Cup) chat.Reply {
	if c.Phase == store.CupTooFew {
		return notice(c, chat.Bold(c.Title)+" is called off, since fewer than two members joined.")
	}
	return notice(c, fmt.Sprintf("%s is the champion of %s!", boldPlayer(c, c.Bracket.Champion()), chat.Bold(c.Title)))
}

// Match implements [cups.View].
func (CupView) Match(c store.Cup, number int) chat.Reply {
	return cupPost(c, func(c store.Cup) chat.Reply { return matchMessage(c, number) })
}

func matchMessage(c store.Cup, number int) chat.Reply {
	m := c.Bracket.Matches[number]
	bracket, award := cupButton("Bracket", "cup-bracket", c, 0), cupButton("Award", "cup-award-form", c, number)
	reply := chat.Reply{Buttons: [][]chat.Button{{bracket}}}
	switch {
	case !m.Open():
		reply.Text = outcome(c, m)
	case c.Phase == store.CupCancelled:
		reply.Text = "This match is off."
	case m.Duel() != 0:
		reply.Text = "Both were ready, and their duel has its own message."
		reply.Buttons = [][]chat.Button{{bracket, award}}
	default:
		reply.Text, reply.Buttons = summons(c, m), [][]chat.Button{{readyButton(c, number), bracket, award}}
		reply.Ping = []string{c.Player(m.Seeds[0]).User, c.Player(m.Seeds[1]).User}
	}
	reply.Text = fmt.Sprintf("%s · %s: %s against %s\n%s",
		chat.Escape(c.Title), roundName(number), boldPlayer(c, m.Seeds[0]), boldPlayer(c, m.Seeds[1]), reply.Text)
	return reply
}

// MoreTime implements [cups.View].
func (CupView) MoreTime(c store.Cup, number int) chat.Reply {
	m := c.Bracket.Matches[number]
	reply := moreTime(c, "for your match in", readyButton(c, number), m.Deadline)
	for side, seed := range m.Seeds {
		if !m.Ready[side] {
			reply.Ping = append(reply.Ping, c.Player(seed).User)
		}
	}
	return reply
}

// MoreTimeToJoin implements [cups.View].
func (CupView) MoreTimeToJoin(c store.Cup) chat.Reply {
	return moreTime(c, "to join", joinButton(c), c.Start)
}

// moreTime tells of the new deadline for pressing a button.
func moreTime(c store.Cup, forWhat string, button chat.Button, deadline time.Time) chat.Reply {
	return cupPost(c, func(c store.Cup) chat.Reply {
		text := fmt.Sprintf("I was out of reach for a while, so you have more time %s %s. Press **%s** by %s.",
			forWhat, chat.Bold(c.Title), button.Label, chat.When(deadline))
		return chat.Reply{Text: text, Buttons: [][]chat.Button{{button}}}
	})
}

func joinButton(c store.Cup) chat.Button { return primary(cupButton("Join", "cup-join", c, 0)) }

func readyButton(c store.Cup, match int) chat.Button {
	return primary(cupButton("Ready", "cup-ready", c, match))
}

func roundName(match int) string {
	remaining := knockout.Remaining(match)
	named := map[int]string{2: "Final", 4: "Semi-final", 8: "Quarter-final"}
	return cmp.Or(named[remaining], fmt.Sprint("Round of ", remaining))
}

// summons calls a pair to their duel, and says who has come.
func summons(c store.Cup, m knockout.Match) string {
	if m.BothReady() {
		return "Both are ready. They begin as soon as neither is in another duel."
	}
	var lines []string
	if m.Draws > 0 {
		lines = append(lines, "Nobody won the first duel. If nobody wins the second, the higher seed goes on.")
	}
	for side, seed := range m.Seeds {
		line := "%s, press **Ready**."
		if m.Ready[side] {
			line = "%s is ready."
		}
		lines = append(lines, fmt.Sprintf(line, chat.Mention(c.Player(seed).User)))
	}
	return joinLines(append(lines, chat.Small("Whoever is not ready forfeits "+chat.FromNow(m.Deadline)+"."))...)
}

// outcome says how a match was decided.
func outcome(c store.Cup, m knockout.Match) string {
	sentences := map[knockout.Reason]string{
		knockout.WonDuel:    "%s won the duel.",
		knockout.DrewTwice:  "Nobody won either duel, so %s wins as the higher seed.",
		knockout.OneAbsent:  "%s wins by forfeit, since their opponent did not come.",
		knockout.BothAbsent: "Neither came, so %s wins as the higher seed.",
		knockout.Withdrawal: "%s wins by forfeit, since their opponent has left the cup.",
		knockout.Awarded:    "A host awarded the match to %s.",
	}
	return fmt.Sprintf(sentences[m.Reason], boldPlayer(c, m.Winner))
}
